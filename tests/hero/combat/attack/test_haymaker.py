"""The Haymaker."""

import pytest

from tests.hero.fights import CY, dcv_of, duel, last_dice, until, where


def test_a_haymaker_lands_at_the_end_of_the_next_segment():
    fight = until(duel(), 3, "Ana").type("attack bram haymaker")
    assert (where(fight), dcv_of(fight, "Ana"), fight.targets("attack")) == ((4, "Bram"), 1, [])
    assert last_dice(fight.type("pass @ 9 3 1")) == "3d6 killing"


@pytest.mark.parametrize("spoiler", ["move", "injure ana 16", "remove bram", "attack ana; dodge @ 18"])
def test_a_haymaker_can_be_spoiled(spoiler):
    fight = until(until(duel(CY), 3, "Ana").type("attack bram haymaker", spoiler), 9, "Ana")
    assert "spoiled" in fight.log()
    assert not [roll for roll in fight.rolls if roll["by"] == "Ana"]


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
