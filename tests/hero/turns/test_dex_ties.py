"""Ties settled by DEX Rolls."""

import pytest

from tests.hero.fights import CY, MISS, duel, phases, setup, until

TIED = {"dex": 18}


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
