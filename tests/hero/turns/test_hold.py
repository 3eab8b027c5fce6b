"""Holding an Action, and cutting in with it."""

import pytest

from tests.hero.fights import CY, MISS, duel, phases, until, where
from tierce_engine import Refusal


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


def test_a_holder_out_of_reach_is_refused_before_any_dex_roll():
    fight = until(duel(CY), 4, "Bram").type("hold", "distance bram ana 20", "attack cy")
    with pytest.raises(Refusal, match="out of reach"):
        fight.type("bram: attack ana")
    assert (fight.targets("order"), fight["Bram"].status.held) == ([], 2)


def test_a_feint_outlasts_a_held_phase_that_is_lost_as_the_next_phase_begins():
    fight = duel(bram={"skills": {"Feint": 13}}).type("force bram: feint ana @ 5 17", "hold", "pass")
    assert (where(fight), "Bram's Held Phase is lost" in fight.log()) == ((12, "Bram"), True)
    assert fight.type("attack ana @ 18").targets("attack") == [11 + 5 + 1 - 6]


def test_a_fighter_stunned_by_an_interruption_loses_the_declared_attack():
    fight = until(duel(bram={"str": 30}), 4, "Bram").type("hold", "attack bram", "bram: attack ana @ 3 18 9 24/6")
    assert [roll["by"] for roll in fight.rolls if roll["kind"] == "attack"] == ["Bram"]
    assert (where(fight), fight["Ana"].status.stunned) == ((8, "Bram"), False)
