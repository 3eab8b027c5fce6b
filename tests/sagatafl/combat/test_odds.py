"""The odds equal icepool's and an exhaustive run of the resolver."""

from fractions import Fraction

import icepool
import pytest
from icepool import d12

from tests.sagatafl.fights import bout, hits
from tierce_engine import Command
from tierce_engine.api.binding import bind
from tierce_sagatafl import RULESET
from tierce_sagatafl.combat.dice import Pool
from tierce_table.testing import every_outcome

SMALL = {"skill": 3, "strength": 2, "critical_strike": 2, "precise_strike": 2, "disarm": 3, "feint": 5}
FOE = {"armour": 2, "shield": 2, "skill": 1, "dodge": 1}


def planned(fight, name, **values):
    action = next(action for action in RULESET.actions if action.name == name)
    order = bind(fight.scene, action, Command(name, "asa", {"target": "bram", **values})).order
    return action, order, {odds.label: odds for odds in action.plan(fight.scene, order).odds}


def exhaustive(fight, action, order, test, answer=""):
    outcomes = every_outcome(fight.scene, lambda scene: action.resolve(scene, order), lambda ask: answer)
    return sum(chance for chance, scene, _ in outcomes if test(scene))


@pytest.mark.parametrize("dice", [1, 3, 8])
@pytest.mark.parametrize("rd", [2, 5, 8, 12])
def test_a_pool_falls_as_icepool_says(dice, rd):
    ways = {throw.total: Fraction(n, 12**dice) for throw, n in Pool(dice).outcomes(rd).items()}
    failures = d12.highest(dice).map(lambda top: max(-6, top - rd))
    expected = {n: hits(dice, rd).probability(n) for n in range(1, dice + 1)}
    assert ways == expected | {gap: failures.probability(gap) for gap in failures if gap < 0}


def test_a_feints_spread():
    fight = bout({"feint": 11})
    action, order, odds = planned(fight, "feint")
    gains = hits(11).map(lambda scored: (scored >= 1) + (scored >= 4) + (scored >= 10))
    for points, (label, chance) in enumerate(odds["Earns FEP"].spread):
        run = exhaustive(fight, action, order, lambda scene, n=points: scene["asa"].status.fep.get("bram", 0) == n)
        assert (label, chance, run) == (f"{points} FEP", gains.probability(points), chance)
    assert odds["Earns FEP"].chance == 1 - Fraction(7, 12) ** 11


DAMAGE = {
    "attack": lambda net, second: net @ icepool.d6 - 2,
    "power-strike": lambda net, second: (net + second) @ icepool.d6 - 2,
    "critical-strike": lambda net, second: (net @ icepool.d6 - 2).map(lambda n: n + 2 * second if n > 0 else 0),
    "precise-strike": lambda net, second: net @ icepool.d6 - max(0, 2 - 3 * second),
}


@pytest.mark.parametrize("name", DAMAGE)
def test_the_chances_to_land_and_to_wound(name):
    fight = bout(SMALL, FOE)
    action, order, odds = planned(fight, name)
    net = hits(3) - hits(2)
    damage = icepool.map(lambda n, second: DAMAGE[name](n, second) if n > 0 else 0, net, hits(2))
    assert odds["Lands"].chance == net.probability(">", 0)
    assert odds["Wounds"].chance == damage.probability(">=", 3)
    assert odds["Wounds"].chance == exhaustive(fight, action, order, lambda scene: scene["bram"].status.wounds)
    spread = dict(odds["Wounds"].spread)
    assert spread["worse"] == damage.probability(">=", 12)
    assert spread["Major"] == exhaustive(fight, action, order, lambda scene: scene["bram"].status.wounds == 3)


@pytest.mark.parametrize(
    ("effect", "label", "expected", "test", "answer"),
    [
        ("blind-1", "Works", hits(5).probability(">", 0), lambda scene: scene.modifiers("blind"), ""),
        (
            "trip-2",
            "Prone",
            hits(5).probability(">", 0) * hits(3, 10).probability(0),
            lambda scene: scene["bram"].status.prone,
            "",
        ),
        (
            "shift-2",
            "Into a hazard",
            hits(5).probability(">", 0) * hits(2, 10).probability(0),
            lambda scene: scene.distance("asa", "bram"),
            "yes",
        ),
        (
            "disarm-2",
            "Disarms",
            (hits(3, 6) - hits(1)).probability(">", 0),
            lambda scene: not scene["bram"].status.held,
            "",
        ),
        (
            "humiliate-2",
            "Lands",
            (hits(3, 6) - hits(2)).probability(">", 0),
            lambda scene: scene["bram"].status.marks,
            "",
        ),
    ],
)
def test_the_chance_of_an_effect(effect, label, expected, test, answer):
    fight = bout(SMALL, FOE, fep=9)
    action, order, odds = planned(fight, "collect", effect=effect, direction="back")
    assert odds[label].chance == expected == exhaustive(fight, action, order, test, answer)


def test_odds_expect_no_defence_from_a_foe_who_cannot_or_will_not_pay():
    for change in ("set bram ap=5", "set bram defence=none"):
        assert planned(bout().type(change), "attack")[2]["Lands"].chance == hits(6).probability(">", 0)


def test_each_defence_shows_the_game_master_its_chance_to_stop_that_blow():
    rows = {row.typed: row.roll for row in bout().type("attack bram @ 3s").question.answers}
    assert rows["block"].percent == pytest.approx(100 * hits(4).probability(">=", 3))
    assert rows["dodge"].percent == pytest.approx(100 * hits(4, 9).probability(">=", 3))


@pytest.mark.parametrize("open_rolls", [False, True])
def test_a_player_sees_the_chance_to_stop_a_usual_hit_unless_rolls_are_open(open_rolls):
    fight = bout(options={"open_rolls": open_rolls}).type("wait", "attack asa @ 4s")
    mine, true = (fight.view(seat).question.answers[0].roll.percent for seat in ("Asa", ""))
    usual = hits(3).reroll([0], depth="inf")
    assert true == pytest.approx(100 * hits(6).probability(">=", 4))
    assert mine == pytest.approx(true if open_rolls else 100 * (hits(6) - usual).probability(">=", 0))
