"""Healing, and the game master's damage with dice."""

import pytest

from tests.sagatafl.fights import ap, bout, numbers
from tests.table.fights import refusal


@pytest.mark.parametrize(
    ("amount", "left"), [("2", 3), ("8", 0), ("minor", 4), ("major", 2), ("full", 0), ("1d4 @ 4", 1)]
)
def test_healing_takes_off_wound_points_down_to_none(amount, left):
    assert numbers(bout().type("set bram wounds=5", f"heal bram {amount}"), "Bram")["wounds"] == left


def test_one_who_is_out_comes_back_with_no_ap_and_foes_learn_no_number():
    fight = bout().type("injure bram 12", "heal bram 1")
    assert (fight["Bram"].status.state, ap(fight, "Bram"), fight.view().over) == ("fighting", 0, False)
    assert fight.log("Asa").endswith("Bram is healed and is back in the fight.")


def test_a_mook_comes_back_only_unhurt():
    fight = bout(None, {"mook": True}).type("injure bram 3", "heal bram 5")
    assert fight["Bram"].status.state == "out"
    assert fight.type("heal bram 1")["Bram"].status.state == "fighting"


def test_the_dead_stay_dead():
    assert bout().type("injure bram 18", "heal bram full")["Bram"].status.state == "dead"


def test_a_word_that_is_no_healing_is_refused():
    assert "wound points" in refusal(bout(), "heal bram lots")


def test_one_roll_of_damage_meets_each_victims_own_armour():
    fight = bout().type("damage asa bram 2d6 @ 8")  # 8 is a Major Wound, and 8 - 4 a Minor one
    assert [numbers(fight, name)["wounds"] for name in ("Asa", "Bram")] == [3, 1]
