"""The Speed Chart, holding, Aborting, and the faults in these that other trackers have had."""

import pytest

from tests.hero.fights import CY, MISS, answers, dcv_of, duel, last_dice, lost, phases, setup, to_hit, until, where
from tierce_engine import Refusal


@pytest.mark.parametrize("spd", range(14))
def test_phases_are_spread_evenly_over_the_turn(spd):
    fight = until(duel(ana={"spd": spd}, bram={"spd": 12, "dex": 30}), 1, "Bram")
    own = min(spd, 12)
    even = [segment for segment in range(1, 13) if segment * own // 12 > (segment - 1) * own // 12]
    assert [segment for segment, name in phases(fight, 12 + own) if name == "Ana"] == ([7] if spd == 1 else even)


def test_the_view_lists_the_coming_segments_without_a_lost_phase():
    fight = until(duel(), 3, "Ana").type("bram: dodge")
    coming = [(turn.when, turn.who) for turn in fight.view().coming[:3]]
    assert coming == [("Segment 6", "Ana"), ("Segment 8", "Bram"), ("Segment 9", "Ana")]
    assert (fight.view().clock, fight.up, dcv_of(fight, "Bram")) == ("Turn 2, Segment 3", "Ana", 8)


def test_ties_go_by_int_then_pre_and_groups_stay_together():
    tied = {"dex": 14, "int": 13}
    fight = duel(CY | tied | {"name": "Rat", "count": 2}, CY | tied | {"name": "Imp", "count": 2, "pre": 11})
    assert [name for _, name in phases(fight, 6)] == ["Ana", "Imp 1", "Imp 2", "Bram", "Rat 1", "Rat 2"]


def test_limited_lightning_reflexes_confine_the_early_phase():
    fight = duel(bram={"lightning_reflexes": 5, "lightning_only": "hth"})
    with pytest.raises(Refusal, match="this early only for hth"):
        fight.type("move")
    assert fight.type("hold ana", "pass", "move").up == "Bram"
    assert to_hit(fight, "attack ana") == 10


def test_a_full_phase_action_needs_both_halves():
    with pytest.raises(Refusal, match="Full Phase"):
        duel().type("move", "recover")
    assert duel().type("move full").up == "Bram"


def test_enter_never_spends_a_phase():
    fight = duel().type("attack bram")
    assert (answers(fight)[:3], fight.question.default) == (["none", "block", "dodge"], "none")
    assert duel(bram={"defence": "best"}).type("attack bram @ 18").up == "Bram"


def test_an_abort_takes_this_segments_phase_if_it_is_still_to_come():
    assert where(duel().type("attack bram; dodge @ 18")) == (3, "Ana")


def test_nobody_aborts_in_a_segment_in_which_they_have_acted():
    fight = duel().type("attack bram" + MISS, "attack ana @ 18")
    assert (fight.question, where(fight)) == (None, (3, "Ana"))


def test_nobody_aborts_again_before_the_lost_segment_is_over():
    fight = until(duel(ana={"spd": 6}), 6, "Ana").type("attack bram; block @ 18 18")
    assert where(fight) == (8, "Ana")
    assert fight.type("attack bram @ 18").question is None
    assert fight.type("attack bram").question.who == "Bram"


def test_an_abort_ends_the_penalty_of_the_last_maneuver():
    fight = duel().type("pass", "attack ana trip" + MISS)
    assert dcv_of(fight, "Bram") == 3
    assert fight.type("attack bram; dodge @ 18").targets("attack")[-1] == 11 + 6 - 8


def test_a_dcv_bonus_ends_when_his_dex_comes_up_and_not_with_the_segment():
    fight = until(until(duel(), 8, "Bram").type("dodge"), 12, "Ana")
    assert to_hit(fight, "attack bram") == 9
    assert (fight.up, dcv_of(fight, "Bram")) == ("Bram", 5)


def test_a_held_phase_used_in_a_later_segment_gives_no_second_action_there():
    fight = until(duel(), 4, "Bram").type("hold", "bram: attack ana" + MISS)
    assert where(fight) == (6, "Ana")
    for action in ("attack ana", "dodge"):
        with pytest.raises(Refusal, match="not Bram's turn"):
            fight.type(f"bram: {action}")
    assert phases(fight, 2)[1] == (8, "Bram")


def test_a_held_phase_is_lost_when_the_segment_of_the_next_begins():
    fight = until(until(duel(), 8, "Bram").type("hold"), 12, "Ana")
    assert "Bram's Held Phase is lost" in fight.log()
    with pytest.raises(Refusal, match="not Bram's turn"):
        fight.type("bram: attack ana")


def test_a_held_half_is_only_a_half_and_pays_for_an_abort():
    fight = until(duel(), 4, "Bram").type("move", "hold")
    with pytest.raises(Refusal, match="Full Phase"):
        fight.type("bram: recover")
    assert where(fight.type("attack bram; dodge @ 18")) == (8, "Bram")


def test_a_holder_can_be_called_back_after_a_named_fighter():
    fight = duel().type("hold bram", "attack ana" + MISS)
    assert where(fight) == (12, "Ana")
    assert where(fight.type("attack bram @ 18")) == (3, "Ana")


@pytest.mark.parametrize(("options", "line"), [({}, "hold last"), ({"last_call": True}, "hold")])
def test_a_last_call_comes_once_just_before_the_phase_is_lost(options, line):
    fight = until(duel(**options), 8, "Bram").type(line, "pass")
    assert where(fight) == (11, "Bram")
    assert where(fight.type(line)) == (12, "Ana")


def test_cutting_into_a_declared_attack_takes_dex_rolls():
    def declared():
        return until(duel(), 4, "Bram").type("hold", "attack bram")

    quicker = declared().type("bram: attack ana @ 9 11 18")
    assert (quicker.targets("order"), quicker.targets("attack")[0]) == ([12, 13], 10)
    slower = declared().type("bram: attack ana @ 10 11")
    assert slower.targets("attack") == []
    with pytest.raises(Refusal):
        slower.type("bram: attack ana")
    assert where(slower.type("none @ 18")) == (6, "Bram")


def test_a_fighter_stunned_by_an_interruption_loses_the_declared_attack():
    fight = until(duel(bram={"str": 30}), 4, "Bram").type("hold", "attack bram", "bram: attack ana @ 3 18 9 24/6")
    assert [roll["by"] for roll in fight.rolls if roll["kind"] == "attack"] == ["Bram"]
    assert (where(fight), fight["Ana"].status.stunned) == ((8, "Bram"), False)


def test_aborting_during_an_interruption_uses_the_phase_in_hand():
    fight = until(duel(), 4, "Bram").type("hold", "bram: attack ana; dodge @ 18")
    assert phases(fight, 2) == [(8, "Bram"), (9, "Ana")]


def test_further_blocks_are_free_and_harder_until_one_fails():
    fight = until(duel(ana={"spd": 12}), 4, "Bram").type("block", "attack bram")
    assert fight.question.default == "block"
    fight.type("block @ 3", "attack bram; block @ 18 18", "attack bram")
    assert (fight.targets("defence"), fight.question.default) == ([10, 8], "none")


def test_a_blocker_moves_just_ahead_of_the_attacker_and_nobody_else_moves():
    fight = until(duel(CY | {"dex": 20}), 8, "Bram").type("block", "attack bram; block @ 3")
    assert [name for _, name in phases(fight, 3)] == ["Cy", "Bram", "Ana"]


def test_a_chosen_speed_begins_with_the_next_turn():
    fight = until(duel(), 3, "Ana").type("speed 2")
    assert [segment for segment, name in phases(fight, 12) if name == "Ana"] == [3, 6, 9, 12, 6, 12]


def test_a_haymaker_lands_at_the_end_of_the_next_segment():
    fight = until(duel(), 3, "Ana").type("attack bram haymaker")
    assert (where(fight), dcv_of(fight, "Ana"), fight.targets("attack")) == ((4, "Bram"), 1, [])
    assert last_dice(fight.type("pass @ 9 3 1")) == "3d6 killing"


@pytest.mark.parametrize("spoiler", ["move", "injure ana 16", "remove bram", "attack ana; dodge @ 18"])
def test_a_haymaker_can_be_spoiled(spoiler):
    fight = until(until(duel(CY), 3, "Ana").type("attack bram haymaker", spoiler), 9, "Ana")
    assert "spoiled" in fight.log()
    assert not [roll for roll in fight.rolls if roll["by"] == "Ana"]


def test_being_stunned_costs_the_next_phase_even_in_the_same_segment():
    fight = duel().type("attack bram; none @ 9 8 3")
    assert (where(fight), fight["Bram"].status.stunned) == ((3, "Ana"), False)


def test_damage_in_the_segment_of_his_recovery_keeps_him_stunned():
    fight = until(duel(), 9, "Ana").type("injure bram 14", "pass", "injure bram 1", "pass")
    assert (where(fight), fight["Bram"].status.stunned, dcv_of(fight, "Bram")) == ((3, "Ana"), True, 3)
    assert (where(fight.type("pass")), dcv_of(fight, "Bram")) == ((6, "Ana"), 5)


def test_being_stunned_loses_a_held_phase_and_switches_levels_off_with_the_segment():
    fight = until(duel(bram={"levels": 4}, ana={"spd": 6}), 4, "Bram").type("levels dcv=4", "hold", "injure bram 14")
    assert (fight["Bram"].status.held, dcv_of(fight, "Bram")) == (0, 5)
    assert dcv_of(fight.type("pass"), "Bram") == 3
    assert dcv_of(until(fight, 12, "Bram"), "Bram") == 9


def test_a_recovery_comes_at_the_segments_end_unless_he_is_hurt():
    def resting():
        return until(duel(CY), 6, "Ana").type("set ana stun=10 end=10", "recover")

    fight = resting()
    assert (fight["Ana"].status.stun, dcv_of(fight, "Ana")) == (10, 3)
    assert (fight.type("pass")["Ana"].status.stun, fight["Ana"].status.end) == (16, 16)
    assert resting().type("injure ana 1", "pass")["Ana"].status.stun == 9


def test_undo_takes_back_a_stunning_and_redo_recovers_nothing_twice():
    fight = duel().type("pass", "set ana stun=20")
    before = fight.scene.fight
    after = fight.type("attack ana @ 9 21/7", "injure bram 14").scene.fight
    assert fight.type("undo", "undo").scene.fight == before
    assert fight.type("redo", "redo").scene.fight == after
    assert lost(fight, "Ana") == (10 + 13 - 6, 0)


def test_a_newcomer_slots_in_without_moving_the_turn():
    fight = until(duel(), 3, "Ana").type("add Dara spd=4 dex=15 side=watch")
    assert phases(fight, 3) == [(3, "Ana"), (3, "Dara"), (4, "Bram")]


def test_removing_the_last_fighters_ends_the_fight_calmly():
    fight = duel().type("attack bram grab; none @ 3", "remove ana")
    assert (fight.view().over, fight["Bram"].status.grabbed_by) == (True, "")
    assert fight.type("remove bram").view().over


def test_an_effect_timed_by_a_fighter_who_leaves_still_ends():
    fight = duel(CY).type("mod -2 hex on=ana rolls=dcv until=cy", "remove cy")
    assert (dcv_of(fight, "Ana"), dcv_of(until(fight, 4, "Bram"), "Ana")) == (4, 6)


def test_labels_survive_a_removal():
    fight = setup().type("add guard count=3", "start", "remove guard2", "add guard")
    assert [one.name for one in fight.scene.fighters][2:] == ["Guard 1", "Guard 3", "Guard 4"]


def test_an_attack_that_waited_for_its_answer_is_logged_in_its_own_segment():
    fight = until(duel(), 3, "Ana").type("attack bram", "none @ 18")
    assert fight.log().splitlines()[-1].startswith("Ana attacks Bram")


def test_a_maneuvers_modifier_ends_when_the_phase_comes():
    fight = until(duel().type("dodge"), 3, "Ana")
    assert "ends: Ana's Phase has come." in fight.log()


def test_a_haymaker_that_lands_at_once_takes_the_answer_and_dice_of_its_own_line():
    fight = until(duel(), 9, "Ana").type("attack bram haymaker; none @ 12 9 1")
    assert [(roll["kind"], roll["total"]) for roll in fight.rolls] == [("attack", 12), ("damage", 9), ("multiplier", 1)]
    assert (fight.notices, fight.question) == ([], None)


def test_a_haymaker_that_lands_later_says_that_its_answer_was_not_used():
    fight = until(duel(), 3, "Ana").type("attack bram haymaker; none @ 12")
    assert (fight.rolls, fight.notices) == ([], ["Not asked for, so not used: none, nor the dice 12."])


def test_what_is_typed_for_one_haymaker_is_not_used_for_another():
    fight = until(duel(bram={"con": 99, "stun": 99}), 3, "Ana")
    fight.type("attack bram haymaker", "attack ana haymaker; none @ 18")
    assert [(roll["by"], roll["typed"]) for roll in fight.rolls if roll["kind"] == "attack"] == [
        ("Ana", False),
        ("Bram", True),
    ]
