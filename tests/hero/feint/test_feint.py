"""Each rule of the Feint skill, and each of the game master's options."""

import pytest

from tests.hero.fights import BOW, CY, MISS, SWORD, answers, duel, setup, to_hit, until, where
from tierce_engine import Refusal
from tierce_hero import RULESET

WINS = "feint bram @ 10 18"
SEEN = "feint bram @ 14 3"
BUNGLES = "feint bram @ 17 18"
PLAIN = 12  # Ana's number to hit Bram; his to hit her is 10


def sheet_row(fight, label):
    return dict(RULESET.describe(fight.scene, fight["Ana"]))[label]


@pytest.mark.parametrize(("dex", "target"), [(8, 11), (12, 11), (13, 12), (18, 13), (23, 14)])
def test_h1_the_roll_is_nine_plus_a_fifth_of_dex(dex, target):
    fight = until(duel(ana={"dex": dex, "feint": True}), 12, "Ana")
    assert fight.type(WINS).targets("feint") == [target]


def test_h1_skill_levels_apply_and_combat_levels_do_not():
    fight = duel(ana={"skill_levels": 1, "levels": 3}).type("levels ocv=3", WINS)
    assert fight.targets("feint") == [14]


def test_h1_there_is_no_untrained_use_and_force_asks_for_the_roll():
    fight = duel().type("pass")
    with pytest.raises(Refusal, match="Bram has no Feint skill"):
        fight.type("feint ana")
    assert fight.type("force feint ana", "11").targets("feint") == [11]
    assert fight["Bram"].sheet.skills == {"Feint": 11}


@pytest.mark.parametrize(
    ("feint", "row"), [(True, "13-, 3 points"), ("+2", "15-, 7 points"), ("familiarity", "8-, 1 point")]
)
def test_h2_the_sheet_shows_the_point_cost(feint, row):
    assert sheet_row(setup(ana={"feint": feint}), "Feint") == row


def test_h3_it_works_armed_or_not():
    assert to_hit(duel().type("feint bram unarmed @ 10 18"), "attack bram") == PLAIN + 1


@pytest.mark.parametrize(
    ("edit", "reason"),
    [("distance ana bram 6", "out of reach"), ("injure bram 30", "down"), ("set bram blind=yes", "cannot perceive")],
)
def test_h3_the_opponent_must_be_awake_in_reach_and_able_to_see_unless_forced(edit, reason):
    fight = duel(CY).type(edit)
    with pytest.raises(Refusal, match=reason):
        fight.type(WINS)
    assert fight.type("force " + WINS).targets("feint") == [13]


def test_h4_it_takes_half_a_phase_and_no_end():
    fight = duel().type(WINS)
    assert (fight.up, fight["Ana"].status.end) == ("Ana", 30)
    assert fight.type("move").up == "Bram"


@pytest.mark.parametrize(
    ("bram", "target"), [({"feint": 14}, 11), ({"feint": 11}, 9), ({"feint": 14, "resist": "per"}, 9)]
)
def test_h5_the_opponent_resists_with_the_best_roll_or_the_one_he_set(bram, target):
    assert duel(bram=bram).type(WINS).targets("resist") == [target]


def test_h5_the_opponent_may_be_asked():
    fight = duel(bram={"feint": 11, "resist": "ask"}).type("feint bram @ 10")
    assert (answers(fight), fight.question.default) == (["per", "feint"], "per")
    assert fight.type("feint @ 9").targets("resist") == [8]


def test_h5_a_stunned_opponent_still_resists():
    assert duel().type("injure bram 14", WINS).targets("resist") == [9]


def test_h5_ties_can_go_to_the_feinter():
    assert to_hit(duel(feint_ties="feinter").type("feint bram @ 10 9"), "attack bram") == PLAIN + 1


def test_h5_a_natural_three_succeeds_however_low_the_target():
    fight = duel().type("mod -12 on=ana rolls=feint", "feint bram @ 3 13")
    assert (fight.targets("resist"), to_hit(fight, "attack bram")) == ([12], PLAIN + 1)


def test_h6_other_skills_resist_only_if_named_and_only_in_the_contest():
    bram, named = {"skills": {"Analyze Style": 15}}, {"feint_resist_skills": ["Analyze"]}
    assert duel(bram=bram).type(WINS).targets("resist") == [9]
    assert duel(bram=bram, **named).type(WINS).targets("resist") == [12]
    assert duel(bram=bram, **named).type(SEEN).targets("resist") == [10]


def test_h7_a_lost_contest_gains_and_costs_nothing():
    fight = duel().type("feint bram @ 13 3")
    assert (to_hit(fight, "attack bram"), to_hit(fight, "attack ana")) == (PLAIN, 10)


def test_h8_the_bonus_is_spent_even_on_a_miss_or_a_block():
    assert to_hit(duel().type(WINS, "attack bram" + MISS, "pass"), "attack bram") == PLAIN
    assert to_hit(duel().type(WINS, "attack bram; block @ 3"), "attack bram") == PLAIN


def test_h8_the_bonus_is_added_before_halving():
    fight = duel().type("set ana entangled=yes", WINS)
    assert to_hit(fight, "attack bram") == 11 + 4 - 5


@pytest.mark.parametrize(
    ("feint", "options", "roll", "bonus"),
    [(13, {}, 6, 2), (13, {}, 7, 1), (12, {}, 6, 2), (12, {"by_half": "under"}, 6, 1), (4, {}, 3, 2)],
)
def test_h9_a_roll_made_by_half_or_a_three_gives_two(feint, options, roll, bonus):
    fight = duel(ana={"feint": feint}, feint_critical=True, **options).type(f"feint bram @ {roll} 18")
    assert to_hit(fight, "attack bram") == PLAIN + bonus


def test_h10_the_bonus_outlasts_segment_12_but_not_the_next_phase():
    assert to_hit(until(duel().type(WINS), 3, "Ana"), "attack bram") == PLAIN + 1
    fight = until(duel().type(WINS), 6, "Ana")
    assert to_hit(fight, "attack bram") == PLAIN
    assert "Feint +1 on Ana ends: the next Phase has gone by" in fight.log()


def test_h10_a_held_part_of_the_next_phase_counts_until_it_is_lost():
    def holding():
        return until(duel().type(WINS), 3, "Ana").type("hold")

    assert to_hit(holding(), "ana: attack bram") == PLAIN + 1
    assert to_hit(until(holding(), 6, "Ana"), "attack bram") == PLAIN


def test_h10_a_half_phase_held_and_lost_leaves_the_next_phase():
    assert to_hit(until(duel().type(WINS, "hold"), 3, "Ana"), "attack bram") == PLAIN + 1


def test_h10_a_phase_spent_stunned_loses_it():
    fight = duel().type(WINS, "pass", "injure ana 16")
    assert to_hit(until(fight, 6, "Ana"), "attack bram") == PLAIN


def test_h10_a_haymaker_begun_in_time_keeps_it():
    fight = until(duel().type(WINS), 3, "Ana").type("attack bram haymaker", "pass")
    assert fight.targets("attack") == [PLAIN + 1]


@pytest.mark.parametrize("action", ["move", "dodge", "block", "attack cy" + MISS, "feint cy @ 13 3"])
def test_h11_any_other_action_loses_it(action):
    fight = until(duel(CY).type(WINS, action), 3, "Ana")
    assert to_hit(fight, "attack bram") == PLAIN


def test_h11_bonuses_never_stack():
    assert to_hit(duel().type(WINS, WINS, "pass"), "attack bram") == PLAIN + 1


@pytest.mark.parametrize(("maneuver", "ocv"), [("grab", -1), ("disarm", -2), ("trip", -1)])
def test_h11_grab_disarm_and_trip_are_attacks(maneuver, ocv):
    assert to_hit(duel().type(WINS), f"attack bram {maneuver}") == PLAIN + 1 + ocv


def test_h11_only_the_first_of_a_multiple_attack_has_it():
    fight = until(duel().type(WINS), 3, "Ana").type("attack bram times=2; none; none @ 9 2 1 18")
    assert fight.targets("attack") == [PLAIN - 2 + 1, PLAIN - 2]
    fight = until(duel(CY).type(WINS), 3, "Ana").type("attack cy also=bram; none; none @ 9 2 1 18")
    assert fight.targets("attack")[-1] == PLAIN - 2


@pytest.mark.parametrize(("options", "bonus"), [({}, 1), ({"feint_zero_phase": False}, 0)])
def test_h12_a_zero_phase_action_may_come_first(options, bonus):
    fight = duel(ana={"levels": 1}, **options).type(WINS, "levels dcv=1")
    assert to_hit(fight, "attack bram") == PLAIN + bonus


def test_h13_only_per_sees_through_it_and_at_a_flat_two():
    assert duel(bram={"feint": 16}).type("feint bram @ 18 10").targets("resist") == [10]


def test_h13_the_penalty_is_against_that_foe_and_in_the_same_window():
    assert to_hit(duel().type(SEEN), "attack bram") == PLAIN - 2
    assert to_hit(duel(CY).type(SEEN), "attack cy") == 11 + 6 - 3
    assert to_hit(until(duel().type(SEEN), 3, "Ana"), "attack bram") == PLAIN - 2
    assert to_hit(until(duel().type(SEEN), 6, "Ana"), "attack bram") == PLAIN


@pytest.mark.parametrize(("roll", "needs"), [(16, 10), (17, 11)])
def test_h14_failing_by_four_gives_the_opponent_one(roll, needs):
    assert to_hit(duel().type(f"feint bram @ {roll} 18", "pass"), "attack ana") == needs


def test_h14_both_backfires_can_apply_and_the_opening_does_not_stack():
    fight = duel().type("feint bram @ 17 3")
    assert (to_hit(fight, "attack bram"), to_hit(fight, "attack ana")) == (PLAIN - 2, 11)
    assert to_hit(duel().type(BUNGLES, BUNGLES), "attack ana") == 11


def test_h14_the_opening_adds_to_the_opponents_own_feint():
    fight = duel(bram={"feint": 12}).type("pass", "move", "feint ana @ 9 18", BUNGLES, "pass")
    assert to_hit(fight, "attack ana") == 12


def test_h15_the_opening_is_lost_to_a_defence_a_shot_or_being_stunned():
    defended = until(duel().type(BUNGLES, "attack bram; dodge @ 18"), 4, "Bram")
    shot = duel(bram={"weapons": [BOW]}).type(BUNGLES, "pass")
    stunned = until(duel().type(BUNGLES, "injure bram 14", "pass"), 4, "Bram")
    assert [to_hit(fight, "attack ana") for fight in (defended, shot, stunned)] == [10, 10, 10]


def test_h16_repeats_are_counted_for_each_pair_failures_included():
    fight = duel(CY, bram={"feint": 15}).type(SEEN, WINS, "feint ana @ 15 18", "pass", "pass")
    fight.type("feint cy @ 10 18", "feint bram @ 9 18")
    assert fight.targets("feint") == [13, 11, 15, 13, 9]
    assert [roll["target"] for roll in fight.rolls if roll["by"] == "Ana" and roll["kind"] == "resist"] == [13]


@pytest.mark.parametrize(
    ("options", "bonus"),
    [({}, 0), ({"feint_memory": True}, 1), ({"feint_memory_grows": True}, 2)],
)
def test_h17_a_foe_who_remembers_has_more_per(options, bonus):
    fight = duel(bram={"remembers": ["ana", "Ana"]}, **options).type(WINS, SEEN)
    assert fight.targets("resist") == [9 + bonus, 10 + bonus]
    assert ("counts only if" in fight.log()) == (not options)


def test_h17_memory_does_not_help_a_feint_rolled_to_resist():
    fight = duel(bram={"remembers": "Ana", "feint": 15}, feint_memory=True).type(WINS)
    assert fight.targets("resist") == [12]


def test_h17_the_next_fight_has_memories_and_wounds_but_no_repeats():
    fight = duel(CY).type(WINS, "injure bram 9/2")
    after = {name: RULESET.carry_over(fight.scene, fight[name]) for name in ("Ana", "Bram", "Cy")}
    assert [(sheet.remembers, sheet.watched) for sheet, _ in after.values()] == [
        ((), ()),
        (("Ana",), ()),
        ((), ("Ana",)),
    ]
    assert (after["Ana"][1].feints, after["Bram"][1].stun, after["Bram"][1].body) == ({}, 21, 10)


def test_h17_a_feinter_who_fled_is_remembered_and_only_the_dead_are_left_behind():
    fight = duel(CY).type(WINS, "remove ana", "injure bram 35", "injure cy 20/20")
    assert RULESET.carry_over(fight.scene, fight["Bram"])[0].remembers == ("Ana",)
    assert RULESET.carry_over(fight.scene, fight["Cy"]) is None


def test_h18_watching_gives_the_same_one_and_does_not_stack():
    assert duel(bram={"watched": ["Ana"]}).type(WINS).targets("resist") == [9]
    assert duel(bram={"watched": ["Ana"]}, feint_watchers=True).type(WINS).targets("resist") == [10]
    both = duel(bram={"watched": ["Ana"], "remembers": ["Ana"]}, feint_watchers=True, feint_memory=True)
    assert both.type(WINS).targets("resist") == [10]


@pytest.mark.parametrize(("roll", "bonus"), [(11, 1), (12, 0)])
def test_h18_reputation_is_rolled_once(roll, bonus):
    fight = duel(ana={"reputation": "11-"}, feint_watchers=True).type(f"feint bram @ 10 {roll} 18", "feint bram @ 8 18")
    assert (fight.targets("reputation"), fight.targets("resist")) == ([11], [9 + bonus] * 2)


@pytest.mark.parametrize(("roll", "bonus"), [(13, 1), (12, 1), (11, 2), (8, 3)])
def test_h19_a_complementary_feint_has_no_contest(roll, bonus):
    fight = duel(feint="complementary").type(f"feint bram @ {roll}")
    assert (fight.targets("resist"), to_hit(fight, "attack bram")) == ([], PLAIN + bonus)


def test_h19_it_still_backfires_and_grows_harder():
    fight = duel(feint="complementary").type("feint bram @ 10", "feint bram @ 15 3")
    assert fight.targets("feint") == [13, 11]
    assert (to_hit(fight, "attack ana"), to_hit(fight, "attack bram")) == (11, PLAIN - 2)


def test_h20_a_complementary_feint_may_take_the_whole_phase():
    fight = duel(feint="complementary", feint_full_phase=True).type("feint bram @ 11")
    assert where(fight) == (12, "Bram")
    assert to_hit(fight.type("pass"), "attack bram") == PLAIN + 2
    with pytest.raises(Refusal, match="Full Phase"):
        until(fight, 6, "Ana").type("move", "feint bram")


@pytest.mark.parametrize(("roll", "bonus"), [(13, 1), (12, 1), (11, 2), (3, 6)])
def test_h21_the_bonus_scales_with_the_feinters_own_margin(roll, bonus):
    fight = duel(feint_scaled=True, feint_critical=True).type(f"feint bram @ {roll} 13")
    assert to_hit(fight, "attack bram") == PLAIN + bonus


def test_h22_without_the_option_a_shot_neither_feints_nor_gains():
    fight = duel(ana={"weapons": [SWORD, BOW]})
    with pytest.raises(Refusal, match="only hand to hand"):
        fight.type("feint bram bow")
    assert to_hit(fight.type(WINS), "attack bram bow") == PLAIN


def test_h22_at_range_the_penalty_is_on_the_attack_and_not_the_contest():
    def apart():
        return duel(ana={"weapons": [BOW]}, bram={"weapons": [BOW]}, feint_ranged=True).type("distance ana bram 16")

    fight = apart().type(WINS)
    assert (fight.targets("feint"), fight.targets("resist"), to_hit(fight, "attack bram")) == ([13], [9], PLAIN - 1)
    assert to_hit(apart().type(BUNGLES, "pass"), "attack ana") == 10 + 1 - 2


def test_h23_limited_levels_take_the_place_of_the_skill():
    with pytest.raises(Refusal, match="Levels in place of Feint"):
        duel(feint="levels").type(WINS)
    fight = duel(ana={"feint_levels": 1, "dex": 23}, feint="levels").type("feint bram @ 18", "feint bram @ 14")
    assert (fight.targets("feint"), fight.targets("resist")) == ([14, 14], [])
    assert (to_hit(fight, "attack ana"), to_hit(fight, "attack bram")) == (10, PLAIN + 1)
    assert sheet_row(fight, "Feint levels").endswith("4 points")


def test_h24_the_feint_and_the_attack_must_both_be_of_the_category():
    ana = {"skills": {"Feint (Blades)": 13}}
    with pytest.raises(Refusal, match=r"only Feint \(Blades\)"):
        duel(ana=ana, feint_categories=True).type("feint bram unarmed")
    assert to_hit(duel(ana=ana, feint_categories=True).type(WINS), "attack bram") == PLAIN + 1
    assert to_hit(duel(ana=ana, feint_categories=True).type(WINS), "attack bram unarmed") == PLAIN
    assert to_hit(duel(ana=ana).type(WINS), "attack bram unarmed") == PLAIN + 1
    assert to_hit(duel(feint_categories=True).type(WINS), "attack bram unarmed") == PLAIN + 1


def test_h24_any_category_resists_and_repeats_count_across_them():
    ana, bram = {"skills": {"Feint (Blades)": 13, "Feint: Barehanded": 14}}, {"skills": {"Feint (Clubs)": 15}}
    fight = duel(ana=ana, bram=bram, feint_categories=True).type(WINS, "feint bram unarmed @ 12 18")
    assert (fight.targets("feint"), fight.targets("resist")) == ([13, 12], [12, 15])


def test_an_option_can_be_set_in_the_middle_of_a_fight():
    assert to_hit(duel().type("set feint-scaled=yes", "feint bram @ 9 18"), "attack bram") == PLAIN + 3


def test_a_feint_at_an_ally_is_refused():
    with pytest.raises(Refusal, match="Cy is on Ana's own side"):
        duel(CY | {"side": "party"}).type("feint cy")
