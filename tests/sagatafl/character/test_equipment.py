"""Weapons in hand, and their skills."""

import pytest

from tests.sagatafl.fights import answers, ap, bout, notes
from tierce_engine import Refusal


def test_a_dropped_weapon_must_be_picked_up():
    fight = bout().type("disarm bram @ 2s 1s", "wait round", "set bram ap=40")
    with pytest.raises(Refusal, match="Broadsword is not in hand"):
        fight.type("attack asa")
    fight.type("attack asa punch @ f-1", "draw", "attack @ f-1")
    assert (fight.rolls[-1]["dice"], ap(fight, "Bram"), notes(fight, "Bram")) == ("4d12", 40 - 6 - 6 - 10, ())


def test_a_second_weapon_must_be_drawn():
    fight = bout({"weapons": ["Rapier", {"name": "Dagger", "skill": 2}]})
    with pytest.raises(Refusal, match="not in hand"):
        fight.type("attack bram dagger")
    fight.type("draw dagger", "attack bram; none @ 1s")
    assert [roll["dice"] for roll in fight.rolls[2:]] == ["2d12", "1d4"]


def test_teeth_cannot_be_dropped_and_do_not_parry():
    fight = bout({}, {"weapons": [{"name": "Bite", "skill": 4}], "shield": False})
    with pytest.raises(Refusal, match="holds no weapon"):
        fight.type("disarm bram")
    assert answers(fight.type("attack bram @ 1s")) == ["dodge", "none"]


def test_a_missing_weapon_skill_is_asked_for_once():
    fight = bout({"weapons": ["Spear"]}).type("attack bram")
    assert fight.question.prompt == "What is Asa's Spear skill?"
    fight.type("5 @ f-1", "attack bram @ f-1")
    assert [roll["dice"] for roll in fight.rolls[2:]] == ["5d12", "5d12"]
