"""The Feint technique, Beats, Ruses and defensive feints, rule by rule."""

import pytest

from tests.gurps.fights import SWORD, answers, armed, bout, duel, fighter, last, penalty, trio
from tierce_engine import Refusal
from tierce_gurps import RULESET

FEINT_16 = {"skills": {"Feint (Broadsword)": 16}}
WRESTLER = {"weapons": [], "st": 13, "skills": {"Wrestling": 14}}
SHIELDED = armed(SWORD, "Shield", 12, "Small Shield")


def parried(fight):
    """Ana's attack is parried, and it is her turn again."""
    fight.type("attack bo; parry @ 10 6")
    while fight.up != "Ana":
        fight.type("pass")
    return fight


def spear_master(**options):
    skills = {"Spear": 18, "Axe/Mace": 8, "Shield": 16}
    return duel({"st": 12, "weapons": ["Mace", "Shield"], "skills": skills}, **options)


def test_g1_untrained_feint_is_the_skill_and_a_technique_serves_only_its_own():
    assert last(duel().type("feint bo"), "feint") == 14
    assert last(duel({"skills": {"Knife": 15, "Feint (Knife)": 18}}).type("feint bo"), "feint") == 14


def test_g2_the_technique_stops_at_skill_plus_four():
    assert last(duel({"skills": {"Feint (Broadsword)": 18}}).type("feint bo"), "feint") == 18
    fight = duel({"skills": {"Feint (Broadsword)": 21}}).type("feint bo", "feint ana")
    assert [roll["workings"] for roll in fight.rolls if roll["by"] == "Ana"] == [
        ["Feint (Broadsword) capped at 18"]
    ] * 2
    assert "Feint (Broadsword) 21 counts as 18" in fight.log()
    assert "21 counts as 18" in dict(RULESET.describe(fight.scene, fight["Ana"]))["Capped"]
    assert last(fight.type("set ana skill=16", "feint bo"), "feint") == 20


def test_g3_the_technique_makes_and_resists_feints_but_does_not_attack():
    fight = duel(FEINT_16, FEINT_16).type("feint bo", "attack ana @ 16")
    assert [last(fight, kind) for kind in ("feint", "resist", "attack")] == [16, 16, 14]


def test_g4_the_technique_covers_beats_and_ruses():
    assert last(parried(duel(FEINT_16)).type("beat bo"), "feint") == 16
    assert last(duel(FEINT_16).type("ruse bo"), "feint") == 16


def test_g5_levels_move_by_the_difference_from_dx():
    scores = FEINT_16 | {"st": 15, "dx": 12, "iq": 14, "per": 13}
    ruse, beat = duel(scores, scores).type("ruse bo"), parried(duel(scores, scores)).type("beat bo")
    assert (last(ruse, "feint"), last(ruse, "resist")) == (18, 17)
    assert (last(beat, "feint"), last(beat, "resist")) == (19, 19)


def test_g6_the_best_skill_resists_only_as_an_option():
    bo = {"level": 11, "skills": {"Karate": 15, "Bow": 19}}
    assert last(duel(bo=bo).type("feint bo"), "resist") == 11
    assert last(duel(bo=bo, best_skill_resists=True).type("feint bo"), "resist") == 15


def test_g7_the_spear_master_feints_with_what_he_holds_and_resists_with_spear():
    fight = spear_master(best_skill_resists=True).type("feint bo @ 16 9", "feint ana @ 16 9", "feint bo shield")
    assert fight.targets("feint") == [8, 14, 16]
    assert fight.targets("resist")[1] == 18
    assert "shield feint" in fight.log()
    assert last(spear_master().type("pass", "feint ana"), "resist") == 16


def test_g8_any_feint_technique_may_resist():
    bo = {"skills": {"Knife": 13, "Feint (Knife)": 17}}
    assert last(duel(bo=bo, best_skill_resists=True).type("feint bo"), "resist") == 17


def test_g9_a_beat_takes_the_turn_and_needs_a_ready_weapon():
    assert parried(duel()).type("beat bo").up == "Bo"
    with pytest.raises(Refusal, match="not ready"):
        parried(duel()).type("set ana unready=sword", "beat bo")


def test_g10_a_beat_is_offered_only_through_an_opening_and_only_at_that_defence():
    def offered(fight):
        return "beat" in [action.name for action in fight.view().actions]

    fight = duel()
    assert not offered(fight)
    assert not offered(fight.type("attack bo @ 15", "pass"))
    assert offered(parried(fight))
    with pytest.raises(Refusal, match="the opening is against Sword"):
        fight.type("beat bo dodge")
    assert not offered(fight.type("pass", "pass"))


@pytest.mark.parametrize(("answer", "level"), [("parry", 14), ("block", 12)])
def test_g11_a_parry_or_block_lets_the_defender_beat_with_it(answer, level):
    fight = duel(bo=SHIELDED).type(f"attack bo; {answer} @ 10 9", "beat ana @ 9 15", "pass", "attack ana; parry @ 10 5")
    assert (last(fight, "feint"), last(fight, "defence")) == (level, 10 - (level - 9))


def test_g11_a_failed_parry_opens_nothing():
    with pytest.raises(Refusal, match="needs an opening"):
        duel().type("attack bo; parry @ 10 12 [1]", "beat ana")


def test_g11_a_barehanded_attack_exposes_the_unarmed_guard():
    fight = duel({"weapons": []}).type("attack bo; parry @ 9 9 16", "beat ana @ 10 15")
    assert "Ana's unarmed parry is at -4 against anyone" in fight.log()


def test_g12_being_parried_lets_the_attacker_beat_with_that_weapon_even_in_the_same_turn():
    fight = parried(duel({"weapons": [SWORD, "Knife"], "ready": ["Sword", "Knife"], "skills": {"Knife": 12}}))
    with pytest.raises(Refusal, match="for the sword"):
        fight.type("beat bo weapon=knife")
    twice = duel({"traits": ["Extra Attack"]}).type("attack bo; parry @ 10 9", "beat bo @ 10 15")
    assert (penalty(twice), twice.up) == (4, "Bo")


@pytest.mark.parametrize(("guard", "dodge", "parry"), [("dodge", 7 - 5, 6), ("unarmed", 7, 6 - 5)])
def test_g13_a_grapple_opens_dodge_or_the_unarmed_guard(guard, dodge, parry):
    fight = trio(WRESTLER, {"weapons": []}, {"weapons": []}).type("grapple bo; none @ 10", "pass", "pass")
    fight.type(f"beat bo {guard} @ 12 16", "attack bo @ 9")
    assert last(fight, "feint") == 17
    assert {row.typed: row.roll.target for row in fight.question.answers if row.roll} == {
        "dodge": str(dodge),
        "parry": str(parry),
    }


def test_g13_a_hook_with_a_weapon_is_a_grapple_too():
    fight = duel().type("grapple bo weapon=sword; none @ 10", "pass", "beat bo dodge @ 10 16")
    assert (last(fight, "feint"), penalty(fight)) == (14, 4)


def test_g14_the_beater_rolls_st_based_skill_which_shock_spares_and_fatigue_does_not():
    fight = parried(duel({"st": 14})).type("injure ana 3", "beat bo")
    assert last(fight, "feint") == 18
    assert last(parried(duel({"st": 14})).type("set ana fp=2", "beat bo"), "feint") == 11


def test_g15_the_victim_resists_by_dx_or_st():
    assert last(parried(duel(bo={"st": 13})).type("beat bo"), "resist") == 17
    assert last(parried(duel(bo={"st": 8})).type("beat bo"), "resist") == 14
    fight = parried(duel(bo={"st": 13, "resist": "ask"})).type("beat bo")
    assert answers(fight) == ["st", "dx"]
    assert last(fight.type("dx"), "resist") == 14


def test_g16_a_beat_earns_what_a_feint_would_unless_the_full_margin_is_in_use():
    assert penalty(parried(duel()).type("beat bo @ 11 16")) == 3
    assert penalty(parried(duel(beat_full_margin=True)).type("beat bo @ 11 16")) == 5


def test_g17_a_beat_on_a_shield_lowers_its_block():
    fight = duel(bo=SHIELDED).type("attack bo; block @ 10 9", "pass", "beat bo @ 11 15", "pass")
    assert fight.type("all-out bo double; block; parry @ 10 7 10 9").targets("defence") == [10, 7, 11]


def test_g18_a_beat_helps_every_attacker():
    fight = parried(trio()).type("beat bo @ 11 15", "attack bo; parry @ 10 7")
    assert last(fight, "defence") == 7


def test_g19_a_beat_leaves_other_defences_and_weapons_alone():
    bo = {"weapons": [SWORD, "Main-Gauche"], "ready": ["Sword", "Main-Gauche"], "skills": {"Main-Gauche": 12}}
    fight = parried(trio(bo=bo)).type("beat bo @ 11 15", "all-out bo double; dodge; parry @ 10 8 10 9")
    assert fight.targets("defence")[1:] == [8, 9]


def test_g20_a_beat_lasts_through_the_beaters_next_turn_however_often_it_is_used():
    fight = parried(trio()).type("beat bo @ 11 15", "attack bo; parry @ 10 7", "pass", "attack bo; parry @ 10 7")
    assert (fight.targets("defence")[1:], penalty(fight)) == ([7, 7], 0)
    assert "Beat -3 on Bo ends: Ana's turn is over." in fight.log()


def test_a_beat_and_a_feint_add_but_of_two_beats_the_larger_applies():
    fight = trio().type("attack bo; parry @ 10 9", "attack bo; parry @ 10 6", "pass")
    fight.type("beat bo @ 12 15", "beat bo @ 11 15", "pass", "all-out bo feint; parry @ 13 15 10 6")
    assert last(fight, "defence") == 10 - 3 - 1


def test_g21_a_ruse_takes_the_turn_and_is_contested():
    fight = duel().type("ruse bo")
    assert ([roll["kind"] for roll in fight.rolls], fight.up) == (["feint", "resist"], "Bo")


def test_g22_a_ruse_is_iq_based_suffers_shock_and_draws_a_warning_when_repeated():
    fight = duel({"iq": 13}).type("ruse bo", "pass", "injure ana 2")
    assert "seldom works twice" in fight.preview("ruse bo").notes[0]
    assert fight.type("ruse bo").targets("feint") == [17, 15]


@pytest.mark.parametrize(
    ("bo", "level"), [({"per": 12}, 16), ({"per": 8}, 14), ({"per": 12, "skills": {"Tactics": 17}}, 17)]
)
def test_g23_a_ruse_is_resisted_by_per_dx_or_tactics(bo, level):
    assert last(duel(bo=bo).type("ruse bo"), "resist") == level


def test_g24_otherwise_a_ruse_is_a_feint():
    fight = trio().type("ruse bo @ 11 15", "attack bo; dodge @ 10 8", "pass", "attack bo; parry @ 10 7")
    assert (fight.targets("defence"), penalty(fight)) == ([8, 7], 0)


@pytest.mark.parametrize("kind", ["feint", "beat", "ruse"])
def test_g25_each_kind_may_be_defensive_with_the_same_contest(kind):
    plain, defensive = (parried(duel()).type(f"{kind} bo {word} @ 11 15") for word in ("", "defensive"))
    assert plain.rolls == defensive.rolls
    assert (last(plain.type("attack ana @ 15"), "attack"), last(defensive.type("attack ana @ 15"), "attack")) == (
        14,
        11,
    )


def test_g26_a_defensive_feint_is_spent_by_one_attack_roll_or_lapses():
    fight = duel().type("feint bo defensive @ 11 15", "all-out ana double @ 15 15")
    assert fight.targets("attack") == [11, 14]
    assert last(duel().type("feint bo defensive @ 11 15", "pass", "pass", "attack ana @ 15"), "attack") == 14


def test_g27_the_game_master_is_given_a_miss_to_read_aloud():
    fight = duel().type("pass", "feint ana @ 10 15")
    assert 'Read aloud: "Bo swings at Ana: a miss."' in fight.log()
    assert fight.log("Ana").endswith("Bo swings at Ana: a miss.")


def test_g28_an_npc_played_by_a_tactic_acts_as_if_it_had_not_been_fooled():
    def bo_after(line):
        return duel(bo={"level": 18, "tactic": "plain"}).type("set ana defence=none", line).rolls

    fooled, missed = bo_after("feint bo defensive @ 5 17"), bo_after("attack bo @ 15")
    attack = [
        next(roll for roll in rolls if roll["by"] == "Bo" and roll["kind"] == "attack") for rolls in (fooled, missed)
    ]
    assert attack[0]["workings"] == [*attack[1]["workings"], "defensive feint -9"]


def test_g29_an_onlooker_who_concentrates_may_notice_if_the_game_master_agrees():
    def watched(roll):
        return trio(ugo={"skills": {"Body Language": 13}}).type("pass", f"concentrate bo @ {roll}", "feint ana @ 9 15")

    fight = watched(13)
    assert "type spot Ugo" in fight.log()
    assert "fooled" not in fight.log("Ugo")
    assert "Ugo sees that Bo has fooled Ana" in fight.type("spot ugo").log("Ugo")
    with pytest.raises(Refusal, match="must first watch"):
        watched(14).type("spot ugo")


def test_g30_a_delayed_feint_is_declared_openly_and_rolled_with_the_attack():
    fight = duel(delayed_feints=True).type("evaluate bo", "pass", "feint bo")
    assert fight.rolls == []
    assert "Ana feints at Bo" in fight.log("Bo")
    fight.type("pass", "attack bo; parry @ 11 15 10 6")
    assert [(roll["kind"], roll["target"]) for roll in fight.rolls] == [
        ("feint", 15),
        ("resist", 14),
        ("attack", 14),
        ("defence", 6),
    ]


def test_g30_a_delayed_feint_lapses_unrolled_a_defensive_one_waits_for_the_foe_and_a_beat_does_not_wait():
    assert duel(delayed_feints=True).type("ruse bo", "pass", "pass", "pass", "attack bo @ 15").targets("feint") == []
    assert last(duel(delayed_feints=True).type("feint bo defensive", "attack ana @ 11 15 15"), "attack") == 11
    assert penalty(parried(duel(delayed_feints=True)).type("beat bo @ 11 15")) == 3


def test_g31_no_wait_comes_between_a_delayed_contest_and_its_attack():
    def waiting():
        return duel({"dice": "real"}, delayed_feints=True).type("feint bo", "wait")

    assert waiting().type("bo: attack ana; none").targets("attack") == [14]
    fight = waiting().type("attack bo @ 10")
    with pytest.raises(Refusal, match="not Bo's turn"):
        fight.type("bo: attack ana")


@pytest.mark.parametrize(("kind", "words"), [("feint", "The feint fails"), ("ruse", "The Ruse fails")])
def test_g32_a_failure_is_plain_to_all(kind, words):
    assert words in duel().type("pass", f"{kind} ana @ 13 10").log("Ana")


@pytest.mark.parametrize(("dice", "words"), [("10 15", "Ana's sword parry is at -4"), ("15 10", "The Beat fails")])
def test_g33_a_beat_is_plain_to_all(dice, words):
    log = duel().type("attack bo; parry @ 10 9", f"beat ana @ {dice}").log("Ana")
    assert "Bo beats at Ana" in log
    assert words in log


@pytest.mark.parametrize(("styles", "net"), [(["Savate"], 3), (["Savate", "Escrima"], 4), ([], 4)])
def test_g34_familiarity_with_every_style_takes_off_one(styles, net):
    assert penalty(duel({"styles": styles}, {"styles": ["savate"]}).type("feint bo @ 10 15")) == net


@pytest.mark.parametrize(("whom", "net"), [("ana", 3), ("ugo", 4)])
def test_g35_evaluating_the_feinter_takes_off_the_bonus(whom, net):
    assert penalty(trio().type("pass", "pass", f"evaluate {whom}", "feint bo @ 10 15")) == net


@pytest.mark.parametrize("line", ["feint bo", "beat bo", "ruse bo", "feint bo defensive", "beat bo defensive"])
def test_g36_both_offsets_add_against_every_kind(line):
    fight = duel({"styles": ["Savate"]}, {"styles": ["Savate"]}).type("attack bo; parry @ 10 9", "evaluate ana")
    assert penalty(fight.type(f"{line} @ 9 15")) == 3


def test_g37_offsets_never_give_a_bonus():
    fight = duel({"styles": ["Savate"]}, {"styles": ["Savate"]}).type("pass", "evaluate ana", "feint bo @ 13 15")
    assert last(fight.type("pass", "attack bo; parry @ 10 9"), "defence") == 10


def test_g38_a_non_combat_skill_may_feint_and_carry_the_technique():
    ana = {"tricks": ["Acrobatics"], "skills": {"Acrobatics": 15, "Feint (Acrobatics)": 17}}
    assert last(duel(ana).type("feint bo skill=acrobatics"), "feint") == 17


@pytest.mark.parametrize(("tricks", "line"), [([], "feint"), (["Dancing"], "ruse")])
def test_g39_only_the_skills_and_uses_that_the_game_master_allows(tricks, line):
    with pytest.raises(Refusal, match="No skill is called"):
        duel({"tricks": tricks, "skills": {"Dancing": 16}}).type(f"{line} bo skill=dancing")


def test_g40_dancing_is_resisted_by_plain_combat_skill():
    fight = duel({"tricks": "Dancing", "skills": {"Dancing": 16}}, {"per": 15}).type("feint bo dancing")
    assert (last(fight, "feint"), last(fight, "resist")) == (16, 14)


def test_g41_sex_appeal_is_resisted_by_will_based_skill():
    ana = {
        "iq": 15,
        "tricks": [{"skill": "Sex Appeal", "kind": "ruse", "resist": "will"}],
        "skills": {"Sex Appeal": 13},
    }
    fight = duel(ana, {"will": 8, "skills": {"Tactics": 16}}).type("ruse bo skill=sex")
    assert (last(fight, "feint"), last(fight, "resist")) == (13, 12)


def test_a_new_feint_replaces_the_old_and_may_be_followed_with_another_weapon():
    fight = duel().type("feint bo @ 8 15", "pass", "feint bo @ 12 15", "pass", "attack bo punch; dodge @ 9 6")
    assert last(fight, "defence") == 6


def test_a_feint_does_nothing_for_a_shot():
    ana = {"weapons": [SWORD, "Pistol"], "ready": ["Sword", "Pistol"], "skills": {"Guns": 18}}
    assert last(duel(ana).type("feint bo @ 8 15", "pass", "attack bo pistol; dodge @ 9 6"), "defence") == 8


def test_an_all_out_feint_does_not_carry_to_the_next_turn():
    fight = duel().type("all-out bo feint @ 8 15 15", "pass", "attack bo; parry @ 10 9")
    assert last(fight, "defence") == 10


@pytest.mark.parametrize(("line", "why"), [("injure ana 6 @ 12", "is stunned"), ("injure ana 60", "is down")])
def test_a_feint_ends_when_its_maker_cannot_follow_it_up(line, why):
    fight = trio().type("feint bo @ 10 15", line)
    assert f"Feint -4 on Bo ends: Ana {why}." in fight.log()


def test_a_feint_takes_the_place_of_a_rapid_strike_at_its_penalty():
    fight = duel({"level": 18}).type("attack bo rapid feint; parry @ 9 15 10 7")
    assert [roll["target"] for roll in fight.rolls] == [12, 14, 12, 7]


def test_a_feint_takes_the_place_of_an_extra_attack():
    assert last(duel({"traits": ["Extra Attack"]}).type("attack bo feint; parry @ 11 15 10 7"), "defence") == 7
    with pytest.raises(Refusal, match="needs a second attack"):
        duel().type("attack bo feint")


def test_the_resisting_roll_ignores_shock_and_may_be_set_to_a_skill():
    assert last(duel().type("injure bo 3", "feint bo"), "resist") == 14
    assert last(duel(bo=SHIELDED | {"resist": "shield"}).type("feint bo"), "resist") == 12


def test_an_unarmed_victim_resists_with_an_unarmed_skill_or_dx():
    assert last(duel(bo={"weapons": [], "skills": {"Judo": 13}}).type("feint bo"), "resist") == 13
    assert last(bout(fighter("Ana"), fighter("Bo", weapons=[], dx=11)).type("feint bo"), "resist") == 11


def test_bare_hands_beat_with_the_best_unarmed_skill():
    fight = duel(bo={"weapons": [], "skills": {"Judo": 15}}).type("attack bo; parry @ 10 9", "beat ana")
    assert last(fight, "feint") == 15
