"""Strangling, Constriction Attack, Choke Hold, Arm Lock and disarming (B43, B370-371, B400-404)."""

from fractions import Fraction
from itertools import product

import pytest

from tests.gurps.fights import answers, armed, duel, last, refused

WRESTLER = {"weapons": [], "st": 12, "skills": {"Wrestling": 14}}


def holding(at, ana=WRESTLER, bo=None):
    return duel(ana, bo).type(f"grapple bo at={at}; none @ 8").type("pass")


def test_a_choke_does_its_margin_to_the_neck_and_then_suffocates():
    fight = holding("neck", bo={"ht": 11}).type("choke bo @ 9 10")
    assert fight.targets("grapple") == [12, 11]
    assert (fight["Bo"].status.hp, fight["Bo"].status.fp) == (7, 10)  # 2 x 1.5, and 1 FP as his turn begins
    fight.type("pass").type("release bo").type("pass")
    assert fight["Bo"].status.fp == 10


@pytest.mark.parametrize("bo", [{"dr": 5}, {"traits": ["Doesn't Breathe"]}, {"traits": ["Injury Tolerance (No Neck)"]}])
def test_who_is_not_suffocated(bo):
    fight = holding("neck", bo=bo)
    assert fight.type("choke bo" if "No Neck" in str(bo) else "choke bo @ 9 10")["Bo"].status.fp == 10


def test_one_hand_chokes_at_minus_five():
    assert holding("neck", {"st": 12, "dx": 14}).type("choke bo @ 9 9").targets("grapple") == [7, 10]


def test_a_torso_takes_constriction_or_a_greater_size():
    assert "must have the neck" in refused(holding("torso"), "choke bo")
    assert holding("torso", WRESTLER | {"sm": 1}).type("choke bo @ 9 9").targets("grapple") == [7, 10]
    fight = holding("torso", WRESTLER | {"traits": ["Constriction Attack"]}).type("constrict bo @ 8 10")
    assert (fight.targets("grapple"), fight["Bo"].status.hp) == ([12, 10], 6)


def test_the_odds_of_a_choke_are_those_of_the_dice():
    from tierce_gurps.combat.grappling.choke import ChokeOrder, plan

    fight = holding("neck")
    totals = [sum(dice) for dice in product(range(1, 7), repeat=3)]
    wins = sum(12 - mine > 10 - theirs for mine in totals for theirs in totals)
    order = ChokeOrder(actor=fight["Ana"].id, target=fight["Bo"].id)
    assert plan(fight.scene, order).odds[0].chance == Fraction(wins, 216**2)


def test_a_choke_hold_adds_three_and_may_take_fatigue():
    fight = duel(WRESTLER).type("lock bo neck facing=behind; none @ 8").type("pass").type("choke bo fatigue @ 10 10")
    assert (fight.targets("attack"), fight.targets("grapple")) == ([11], [15, 10])
    assert (fight["Bo"].status.hp, fight["Bo"].status.fp) == (10, 4)
    trained = WRESTLER | {"skills": {"Wrestling": 14, "Choke Hold (Wrestling)": 13}}
    assert last(duel(trained).type("lock bo neck @ 8"), "attack") == 12  # -1 from the front


def test_an_arm_lock_follows_a_hold_or_a_barehanded_parry():
    assert "needs a hold" in refused(duel(WRESTLER), "lock bo")
    assert "Judo or Wrestling" in refused(holding("torso", {"weapons": []}), "lock bo")
    fight = duel(WRESTLER).type("pass").type("attack ana thrust; parry @ 10 8")
    assert last(fight.type("lock bo; none @ 9"), "attack") == 14


def test_a_locked_arm_is_hard_to_free_and_is_wrenched_once_a_turn_for_free():
    trained = WRESTLER | {"skills": {"Wrestling": 14, "Arm Lock (Wrestling)": 16}}
    fight = holding("torso", trained, {"dr": "4*"}).type("lock bo; none @ 9").type("escape @ 10 10")
    assert fight.targets("grapple") == [10, 21]  # ST 12, +5 for two hands and +4 for the lock
    fight.type("wrench bo @ 12 10")
    assert (fight.up, fight["Bo"].status.hp) == ("Ana", 6)  # flexible armour is no help
    assert "once a turn" in refused(fight, "wrench bo")
    assert fight.type("pass").type("escape @ 10 10").targets("grapple")[-2] == 9


@pytest.mark.parametrize(
    ("contest", "held", "unready"), [("10 9", (), ()), ("10 8", ("Sword",), ("Sword",)), ("13 8", ("Sword",), ())]
)
def test_a_disarm_is_a_blow_at_the_weapon_and_then_a_contest(contest, held, unready):
    fight = duel(armed("Rapier", "Rapier", 14, skills={"Disarming (Rapier)": 16})).type("disarm bo @ 9")
    assert "block" not in answers(fight)
    fight.type(f"none @ {contest}")
    assert (fight.targets("attack"), fight.targets("disarm")) == ([10], [16, 14])
    assert (fight["Bo"].status.held, fight["Bo"].status.unready) == (held, unready)
