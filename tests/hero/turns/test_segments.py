"""What begins and ends with Phases and Segments, also as fighters are hurt or leave."""

import pytest

from tests.hero.fights import CY, dcv_of, duel, lost, setup, to_hit, until, where
from tierce_engine import Refusal


def test_a_full_phase_action_needs_both_halves():
    with pytest.raises(Refusal, match="Full Phase"):
        duel().type("move", "recover")
    assert duel().type("move full").up == "Bram"


def test_a_dcv_bonus_ends_when_his_dex_comes_up_and_not_with_the_segment():
    fight = until(until(duel(), 8, "Bram").type("dodge"), 12, "Ana")
    assert to_hit(fight, "attack bram") == 9
    assert (fight.up, dcv_of(fight, "Bram")) == ("Bram", 5)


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
