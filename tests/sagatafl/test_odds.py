"""The odds equal icepool's and an exhaustive run of the resolver, and the advisor's sums hold."""

from fractions import Fraction

import icepool
import pytest
from icepool import d12

from tests.sagatafl.arena import bout
from tierce_engine import Command
from tierce_engine.api.binding import bind
from tierce_sagatafl import RULESET
from tierce_sagatafl.dice import Pool
from tierce_table.testing import every_outcome

SMALL = {"skill": 3, "strength": 2, "critical_strike": 2, "precise_strike": 2, "disarm": 3, "feint": 5}
FOE = {"armour": 2, "shield": 2, "skill": 1, "dodge": 1}


def hits(dice, rd=8):
    return dice @ d12.map(lambda face: int(face >= rd))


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


def advice(fight):
    return RULESET.advise(fight.scene, fight["Asa"], fight["Bram"]).suggestions


def test_the_advisor_counts_the_feints_and_ap_to_each_effect():
    rows = {row.label: row for row in advice(bout({"feint": 4}, fep=1))}
    gain = hits(4).map(lambda scored: (scored >= 1) + (scored >= 4))
    # The mean number of tries is the sum of the chances of still being short after each number of them.
    feints = 1 + sum((tries @ gain).probability("<", 4) for tries in range(1, 40))
    fumble = d12.highest(4).map(lambda top: min(6, 8 - top) if top < 7 else 0).mean()
    assert rows["Blind I"].note == f"{float(feints):.1f} Feints, {float(feints * (8 + fumble) + 8):.0f} AP in all"
    assert rows["Blind I"].chance == hits(4).probability(">", 0)
    assert rows["Set Up Disarm I"].chance == (hits(5, 7) - hits(4)).probability(">", 0)


def test_the_advisor_ranks_every_effect_and_a_plain_attack():
    rows = advice(bout({"disarm": 0}, fep=3))
    assert len(rows) == 22
    assert [row.chance for row in rows] == sorted((row.chance for row in rows), reverse=True)
    assert (rows[0].note, rows[0].typed.split()[:2]) == ("now, 8 AP", ["collect", "confuse-1"])
    assert {row.note for row in rows if not row.typed} == {"needs the skill", "needs a cutting weapon"}


def test_the_advisor_knows_that_a_blind_foe_gives_no_points():
    rows = {row.label: row for row in advice(bout(fep=5).type("collect blind-1 bram @ 1s"))}
    assert rows["Trip I"].note == "no FEP can be earned now"


def test_the_advisor_offers_no_disarm_against_empty_hands():
    fight = bout(fep=6).type("disarm bram @ 2s f-1")
    advice = RULESET.advise(fight.scene, fight["Asa"], fight["Bram"])
    disarms = [one for one in advice.suggestions if "Disarm" in one.label]
    assert [(one.chance, one.note) for one in disarms] == [(0, "the foe holds no weapon")] * 2
