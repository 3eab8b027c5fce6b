"""Holds, takedowns, pins and escapes."""

import pytest

from tests.gurps.fights import answers, armed, duel, last, trio
from tierce_engine import Refusal

WRESTLER = {"weapons": [], "st": 12, "skills": {"Wrestling": 14}}


def held(part="torso", fight=None):
    return (fight or duel(WRESTLER)).type(f"grapple bo at={part}; none @ 9")


def test_a_grapple_uses_the_best_skill_with_half_the_location_penalty_and_does_no_harm():
    fight = held("arm")
    assert (last(fight, "attack"), fight["Bo"].status.hp) == (13, 10)
    assert "grappled" in fight.view("Ana").fighters[1].notes


def test_a_grapple_needs_a_free_hand():
    with pytest.raises(Refusal, match="no hand free"):
        duel(armed("Quarterstaff", "Staff", 12)).type("grapple bo")


@pytest.mark.parametrize(
    "line", ["feint ana", "wait", "concentrate", "move", "attack ana", "move-and-attack ana punch"]
)
def test_the_victim_is_limited(line):
    with pytest.raises(Refusal, match=r"grappled|close combat"):
        held().type(line)


def test_the_victim_is_at_minus_four_dx_only_when_the_torso_is_held():
    assert last(held().type("attack ana punch @ 12"), "attack") == 6
    assert last(held("leg").type("attack ana punch @ 12"), "attack") == 10


def test_a_held_weapon_arm_cannot_parry_an_ally():
    fight = held("arm", trio(WRESTLER)).type("attack bo @ 10")
    assert "parry" not in answers(fight)


def test_the_holder_can_neither_parry_nor_retreat_until_letting_go():
    assert answers(held().type("attack ana punch @ 6")) == ["dodge", "none"]
    fight = held().type("pass", "release bo")
    assert (fight.up, fight["Bo"].status.grips) == ("Ana", ())


@pytest.mark.parametrize(("dice", "free"), [("5 13", True), ("5 12", False)])
def test_breaking_free_is_a_contest_of_st(dice, free):
    fight = held().type(f"escape @ {dice}")
    assert (fight.targets("grapple"), not fight["Bo"].status.grips) == ([10, 17], free)


@pytest.mark.parametrize(("dice", "faller"), [("10 8", "Bo"), ("14 8", "Ana")])
def test_the_loser_of_a_takedown_falls(dice, faller):
    fight = held().type("pass", f"takedown @ {dice}")
    assert (fight.targets("grapple"), fight[faller].status.posture) == ([14, 10], "lying")
    assert bool(fight["Bo"].status.grips) == (faller == "Bo")


def test_a_pinned_fighter_is_helpless_and_may_struggle_every_ten_seconds():
    fight = held().type("pass")
    with pytest.raises(Refusal, match="on the ground"):
        fight.type("pin")
    fight.type("takedown @ 8 12", "pass", "pin @ 9 9 9 12", "escape @ 10 10", "attack bo kick @ 7 [1]")
    assert (fight.targets("grapple")[2:], fight.targets("defence")) == ([15, 10, 15, 10, 10, 22], [])
    with pytest.raises(Refusal, match="again in round 13"):
        fight.type("escape")


@pytest.mark.parametrize("line", ["remove ana", "set ana state=unconscious"])
def test_a_holder_who_is_gone_lets_go(line):
    assert held(fight=trio(WRESTLER)).type(line)["Bo"].status.grips == ()
