"""The odds equal both an independent oracle's and an exhaustive run of the real resolver."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import product

import pytest
from icepool import d6

from tests.gurps.fights import SWORD, armed, duel
from tierce_engine import Command, Roll, Rolled, Scene, Throw
from tierce_engine.turns.play import Play
from tierce_gurps import RULESET
from tierce_gurps.combat.attack.form import AllOutAttackOrder, AttackOrder
from tierce_gurps.feint.action import FeintOrder
from tierce_table.testing import every_outcome

ACTIONS = {action.name: action for action in RULESET.actions}
DICE = 3 @ d6
DECIDING = ("attack", "defence", "feint", "resist")
SHIELDED = armed(SWORD, "Shield", 12, "Small Shield")


def succeeds(total, level):
    return total <= 4 or (total <= level and total < 17)


def chance(event):
    return Fraction(event.quantity(True), event.denominator())


def oracle_lands(skill, defence):
    def lands(attack, defended):
        critical = attack <= 4 or (attack == 5 and skill >= 15) or (attack == 6 and skill >= 16)
        return critical or (succeeds(attack, skill) and not succeeds(defended, defence))

    return chance(DICE.map(lambda attack: DICE.map(lambda defended: lands(attack, defended))))


def oracle_feint(mine, theirs):
    def penalty(my_roll, their_roll):
        if not succeeds(my_roll, mine):
            return 0
        return max(0, max(0, mine - my_roll) - (max(0, theirs - their_roll) if succeeds(their_roll, theirs) else 0))

    die = DICE.map(lambda my_roll: DICE.map(lambda their_roll: penalty(my_roll, their_roll)))
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}


def outcomes(fight, action, order):
    resolve = ACTIONS[action].resolve
    return every_outcome(fight.scene, lambda scene: resolve(scene, order), branches=lambda roll: roll.kind in DECIDING)


def odds(fight, action, order):
    return ACTIONS[action].plan(fight.scene, order).odds


@pytest.mark.parametrize(
    ("mine", "theirs", "ways", "mean"),
    [
        (10, 10, 13497, 0.71),
        (12, 12, 18600, 1.20),
        (12, 16, 6627, 0.36),
        (14, 12, 28371, 2.31),
        (15, 14, 25221, 2.07),
        (16, 12, 36591, 3.80),
        (18, 12, 41856, 5.54),
        (20, 20, 21159, 1.73),
    ],
)
def test_the_table_of_feint_odds(mine, theirs, ways, mean):
    fight, order, spread = duel({"level": mine}, {"level": theirs}), FeintOrder(actor="ana", target="bo"), Counter()
    for share, scene, _ in outcomes(fight, "feint", order):
        spread[-sum(feint.add for feint in scene.modifiers("feint"))] += share
    assert (1 - spread[0]) * 46656 == ways
    assert round(float(sum(penalty * share for penalty, share in spread.items())), 2) == mean
    (shown,) = odds(fight, "feint", order)
    assert {-int(label): share for label, share in shown.spread} == spread == oracle_feint(mine, theirs)


@pytest.mark.parametrize(
    ("skill", "deceptive", "foe"), [(8, 0, 14), (14, 0, 14), (16, 0, 20), (20, 3, 12), (15, 1, 30)]
)
def test_the_odds_of_one_blow_equal_the_oracles(skill, deceptive, foe):
    hits, lands = odds(
        duel({"level": skill}, {"level": foe}), "attack", AttackOrder(actor="ana", target="bo", deceptive=deceptive)
    )
    level = skill - 2 * deceptive
    assert hits.chance == chance(DICE.map(lambda total: succeeds(total, level)))
    assert lands.chance == oracle_lands(level, foe // 2 + 3 - deceptive)


@pytest.mark.parametrize(
    ("ana", "bo", "lines", "fields"),
    [
        ({}, {}, [], {}),
        ({}, {}, [], {"at": "face"}),
        ({"level": 11}, {}, [], {"telegraphic": True}),
        ({}, {}, ["feint bo @ 10 15", "pass"], {"deceptive": 1}),
        ({"level": 6}, {}, ["pass", "defend double"], {}),
        ({}, {}, ["pass", "feint ana defensive @ 10 15"], {}),
        (armed("Pistol", "Guns", 13), {}, [], {"shots": 3}),
        ({"level": 5}, SHIELDED, [], {"option": "double"}),
    ],
)
def test_the_odds_to_land_equal_every_outcome_of_the_resolver(ana, bo, lines, fields):
    fight = duel(ana, bo | {"mook": True}, critical_tables=False).type(*lines)
    action, form = ("all-out", AllOutAttackOrder) if "option" in fields else ("attack", AttackOrder)
    order = form(actor="ana", target="bo", **fields)
    landed = sum(share for share, scene, _ in outcomes(fight, action, order) if scene["bo"].status.state != "fighting")
    assert odds(fight, action, order)[-1].chance == landed


def test_the_odds_of_two_blows_count_the_second_parry():
    first, second = oracle_lands(14, 10), oracle_lands(14, 8)  # after a parry, he dodges
    hits = chance(DICE.map(lambda total: succeeds(total, 14)))
    shown = odds(duel(), "all-out", AllOutAttackOrder(actor="ana", target="bo", option="double"))[-1]
    assert shown.chance == first + (1 - hits) * first + (hits - first) * second


def test_a_delayed_feint_is_counted_in_the_odds_of_its_attack():
    fight = duel(delayed_feints=True).type("feint bo", "pass")
    expected = sum(share * oracle_lands(14, 10 - n) for n, share in oracle_feint(14, 14).items())
    assert odds(fight, "attack", AttackOrder(actor="ana", target="bo"))[-1].chance == expected


def with_contest(scene, order, totals):
    """The real resolver, with the dice of its contest given."""
    steps, reply = ACTIONS["all-out"].resolve(scene, order), None
    with suppress(StopIteration):
        while True:
            request = steps.send(reply)
            given = isinstance(request, Roll) and request.kind in totals
            reply = Rolled(request, Throw(totals[request.kind])) if given else (yield request)


@pytest.mark.parametrize(("ana", "deceptive"), [(12, 0), (16, 2)])
def test_the_odds_of_an_all_out_feint_equal_every_outcome_of_the_resolver(ana, deceptive):
    fight = duel({"level": ana}, {"level": 13, "mook": True}, critical_tables=False)
    order = AllOutAttackOrder(actor="ana", target="bo", option="feint", deceptive=deceptive)
    # Contests that leave the fight in the same state go on alike, so one of each is played through all the later dice.
    after, landed = {}, 0
    for (mine, my_ways), (theirs, their_ways) in product(DICE.items(), repeat=2):
        totals, scene = {"feint": mine, "resist": theirs}, fight.scene.draft()
        assert next(with_contest(scene, order, totals)).kind == "attack"
        state = repr((scene.in_force, scene["ana"].status, scene["bo"].status))
        if state not in after:
            steps = partial(with_contest, order=order, totals=totals)
            ends = every_outcome(fight.scene, steps, branches=lambda roll: roll.kind in DECIDING)
            after[state] = sum(share for share, end, _ in ends if end["bo"].status.state != "fighting")
        landed += Fraction(my_ways * their_ways, 216 * 216) * after[state]
    level, parry = ana - 2 * deceptive, 9 - deceptive
    expected = sum(share * oracle_lands(level, parry - n) for n, share in oracle_feint(ana, 13).items())
    assert odds(fight, "all-out", order)[-1].chance == landed == expected


def test_the_programs_dice_land_an_all_out_feint_as_often_as_the_odds_say():
    fight, tries, landed = duel(bo={"mook": True, "defence": "best"}), 1000, 0
    for seed in range(tries):
        scene = Scene(RULESET, fight.scene.fight, str(seed), quiet=True)
        landed += Play(scene).command(Command("all-out", "ana", {"target": "bo", "option": "feint"})).fight.clock.over
    expected = odds(fight, "all-out", AllOutAttackOrder(actor="ana", target="bo", option="feint"))[-1].chance
    assert abs(landed / tries - expected) < 3 * (expected * (1 - expected) / tries) ** 0.5


def test_each_answer_shows_its_chance():
    rows = {row.typed: row.roll.percent for row in duel().type("attack bo @ 10").question.answers if row.roll}
    assert rows["parry"] == 50


def advice(fight):
    return {one.label: one for one in RULESET.advise(fight.scene, fight["Ana"], fight["Bo"]).suggestions}


def best_blow(skill, defence):
    return max(oracle_lands(skill - 2 * n, defence - n) for n in range((skill - 10) // 2 + 1))


def test_the_advisors_chances_equal_the_oracles():
    found = advice(duel({"level": 13, "iq": 12}, {"level": 16}))
    plain, best = oracle_lands(13, 11), best_blow(13, 11)

    def after_feint(level):
        return sum(share * best_blow(13, 11 - n) for n, share in oracle_feint(level, 16).items())

    assert found["Two attacks"].chance == 1 - (1 - plain) ** 2
    assert found["Deceptive Attack 1, twice"].chance == 1 - (1 - oracle_lands(11, 10)) * (1 - best)
    assert found["Evaluate, then attack"].chance == best_blow(14, 11)
    assert found["Feint, then attack"].chance == after_feint(13)
    assert found["Ruse, then attack"].chance == after_feint(15)
    at_once = sum(share * oracle_lands(13, 11 - n) for n, share in oracle_feint(13, 16).items())
    assert found["All-Out Attack (Feint)"].chance == 1 - (1 - at_once) * (1 - best)
    spoilt = sum(share * oracle_lands(16 - n, 9) for n, share in oracle_feint(13, 16).items())
    assert (
        f"lands {float(spoilt):.0%} of the time, not {float(oracle_lands(16, 9)):.0%}"
        in found["Defensive feint (no blow)"].note
    )


def test_the_advisors_heading_is_a_phrase_of_its_own():
    fight = duel()
    assert RULESET.advise(fight.scene, fight["Ana"], fight["Bo"]).measure.startswith("At least one blow lands")


def test_the_advisor_ranks_best_first_and_offers_a_beat_only_when_one_is_open():
    fight = duel({"st": 17}, armed(SWORD, "Shield", 5, "Large Shield"))
    assert "Beat, then attack" not in advice(fight)
    found = advice(fight.type("attack bo; parry @ 10 9", "pass"))
    chances = [one.chance for one in found.values()]
    assert chances == sorted(chances, reverse=True)
    # He dodges at 11 once the Beat has made that his best defence.
    expected = sum(share * best_blow(14, max(11, 13 - n)) for n, share in oracle_feint(21, 14).items())
    assert found["Beat, then attack"].chance == expected


def test_the_advisor_tells_an_archer_what_aiming_is_worth():
    found = advice(duel(armed("Bow", "Bow", 12)).type("distance ana bo 10"))
    assert {label: one.chance for label, one in found.items()} == {
        "Aim, then attack": oracle_lands(10, 8),
        "One attack": oracle_lands(8, 8),
    }
