"""Optional maneuvers, and ties settled by DEX Rolls."""

import pytest

from tests.hero.fights import BOW, CY, MISS, dcv_of, duel, lost, phases, setup, to_hit, until
from tierce_engine import Refusal

ARCHER = {"weapons": [BOW]}
TIED = {"dex": 18}


def test_a_snap_shot_takes_the_whole_phase_at_minus_one():
    assert to_hit(duel(ana=ARCHER), "attack bram maneuver=snap-shot") == 11
    with pytest.raises(Refusal, match="Full Phase"):
        duel(ana=ARCHER).type("move", "attack bram maneuver=snap-shot")


def test_a_strafe_costs_a_sixth_of_the_velocity_and_keeps_the_range():
    fight = duel(ana=ARCHER).type("distance ana bram 16")
    assert to_hit(fight, "attack bram maneuver=strafe") == 11 + (6 - 12 // 6 - 2) - 5
    assert (dcv_of(fight, "Ana"), fight.scene.distance(fight["Ana"], fight["Bram"])) == (4, 16)


def test_blazing_away_hits_only_on_a_three_and_goes_on_after_a_miss():
    fight = duel(ana=ARCHER).type("move", "attack bram maneuver=blazing-away times=2; none; none @ 4 3 6 1")
    assert (fight.targets("attack"), lost(fight, "Bram"), dcv_of(fight, "Ana")) == ([3, 3], (3, 3), 6)


@pytest.mark.parametrize(
    "changes, maneuver, reason",
    [({}, "snap-shot", "ranged weapon"), ({"ana": ARCHER, "edition": 5}, "strafe", "5th edition")],
)
def test_shooting_maneuvers_can_be_barred(changes, maneuver, reason):
    with pytest.raises(Refusal, match=reason):
        duel(**changes).type(f"attack bram maneuver={maneuver}")


@pytest.mark.parametrize("more, targets", [("", [10, 10]), ("times=3", [8, 8])])
def test_a_multiple_attack_by_name_is_two_blows_unless_told(more, targets):
    fight = duel().type(f"attack bram maneuver=multiple-attack {more}; none; none @ 5 2 1 18")
    assert (fight.targets("attack"), dcv_of(fight, "Ana")) == (targets, 3)


@pytest.mark.parametrize("dice, first", [("9 10", "Ana"), ("10 9", "Bram"), ("9 9", "Bram")])
def test_the_larger_margin_goes_first_and_equal_ones_go_by_int(dice, first):
    fight = setup(bram=TIED, dex_ties="roll").type(f"start @ {dice}")
    assert (fight.targets("order"), fight.up) == ([13, 13], first)


def test_ties_are_rolled_afresh_and_only_in_segments_that_are_shared():
    fight = setup(bram=TIED, dex_ties="roll").type("start @ 9 10")
    until(fight, 9, "Ana").type("pass @ 10 9")
    assert len(fight.targets("order")) == 4
    assert phases(fight, 2) == [(12, "Bram"), (12, "Ana")]


def test_nobody_rolls_for_a_tie_by_default():
    assert duel(bram=TIED).rolls == []


def test_a_group_rolls_once_and_a_hidden_fighter_not_at_all():
    thugs, lurker = CY | TIED | {"name": "Thug", "count": 2}, CY | {"dex": 14, "hidden": True}
    fight = setup(thugs, lurker, dex_ties="roll").type("start @ 12 5")
    assert [roll["by"] for roll in fight.rolls] == ["Ana", "Thug 1"]
    assert [name for _, name in phases(fight, 5)] == ["Thug 1", "Thug 2", "Ana", "Bram", "Cy"]


def test_a_block_outranks_the_dex_rolls():
    fight = until(setup(bram=TIED, dex_ties="roll").type("start @ 9 10"), 8, "Bram")
    fight.type("hold", "attack bram; block @ 5 3 18")
    assert fight.up == "Bram"
    assert fight.type("attack ana" + MISS).up == "Ana"
