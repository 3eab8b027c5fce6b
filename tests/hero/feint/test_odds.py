"""Previews and advice against an independent oracle, and against the resolver run over all dice."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from tests.hero.fights import duel
from tierce_hero import RULESET
from tierce_hero.combat import next_action as openings
from tierce_hero.combat.attack import action as attack
from tierce_hero.combat.injury.dice import Damage, DamageDice
from tierce_hero.feint import action as feint
from tierce_table.testing import every_outcome

THREE = 3 @ icepool.d6
FEINT = feint.FeintOrder(actor="ana", target="bram", weapon="Sword")
STRIKE = attack.AttackOrder(actor="ana", target="bram", weapon="Sword")


def made(roll, target):
    return roll == 3 or (roll != 18 and roll <= target)


def chance(target):
    return THREE.map(lambda roll: made(roll, target)).probability(True)


def feint_die(skill, per):
    """The change to OCV under the standard rules."""

    def change(mine, theirs):
        if made(mine, skill):
            return int(not made(theirs, per - max(0, skill - mine)))
        return -2 * made(theirs, per - 2)

    return icepool.map(change, THREE, THREE)


def played_out(scene):
    """The chance of each change to Ana's OCV, and of an opening for Bram."""
    changes, opening = Counter(), Fraction(0)
    for odds, after, _ in every_outcome(scene, lambda copy: feint.resolve(copy, FEINT)):
        changes[sum(modifier.add for modifier in openings.waiting(after, "ana"))] += odds
        opening += odds * bool(openings.waiting(after, "bram"))
    return changes, opening


@pytest.mark.parametrize(
    ("skill", "per", "wins", "seen", "bungled"),
    [(12, 11, 23519, 4536, 2160), (13, 12, 24695, 3780, 864), (11, 12, 15450, 8748, 4320), (9, 12, 7770, 14580, 12096)],
)
def test_the_table_of_odds_by_resolver_preview_and_oracle(skill, per, wins, seen, bungled):
    scene = duel(ana={"feint": skill}, bram={"per": per}).scene
    table = [Fraction(ways, 46656) for ways in (wins, seen, bungled)]
    changes, opening = played_out(scene)
    assert [changes[1], changes[-2], opening] == table
    assert [odds.chance for odds in feint.plan(scene, FEINT).odds] == table
    assert [feint_die(skill, per).probability(change) for change in (1, -2)] == table[:2]


@pytest.mark.parametrize(
    "options",
    [
        {"feint_scaled": True, "feint_ties": "feinter"},
        {"feint_critical": True, "feint_watchers": True},
        {"feint": "complementary"},
        {"feint": "levels"},
    ],
)
def test_the_previewed_spread_is_the_resolvers_under_each_option(options):
    scene = duel(ana={"reputation": 11, "feint_levels": 2}, bram={"feint": 12}, **options).scene
    spread = {int(label): odds for label, odds in feint.plan(scene, FEINT).odds[0].spread}
    assert spread == played_out(scene)[0]


@pytest.mark.parametrize(
    ("answer", "label", "expected"),
    [
        ("none", "Hits", chance(14)),
        ("dodge", "Past a Dodge", chance(9)),
        ("block", "Past a Block", (1 - chance(10)) * chance(12)),
    ],
)
def test_the_odds_of_landing_a_blow(answer, label, expected):
    scene = duel().type("pass", "attack ana trip @ 18").scene  # his DCV is -2 until he Aborts
    runs = every_outcome(
        scene, lambda copy: attack.resolve(copy, STRIKE), lambda ask: answer, lambda roll: roll.target is not None
    )
    assert sum(odds for odds, after, _ in runs if after["bram"].status.stun < 30) == expected
    assert {odds.label: odds.chance for odds in attack.plan(scene, STRIKE).odds}[label] == expected


def test_each_answer_shows_its_chance():
    shown = {row.typed: row.roll.percent for row in duel().type("attack bram").question.answers}
    expected = {"none": 1 - chance(12), "dodge": 1 - chance(9), "block": chance(10), "dive": chance(11)}
    assert {word: shown[word] for word in expected} == {word: float(100 * odds) for word, odds in expected.items()}


def test_the_advisor_counts_backfires_and_repeats():
    fight = duel()
    advice = RULESET.advise(fight.scene, fight["Ana"], fight["Bram"])
    first, second = (
        sum(chance(12 + n) * feint_die(skill, 12).probability(n) for n in (-2, 0, 1)) for skill in (13, 11)
    )
    found = {line.label: line.chance for line in advice.suggestions}
    assert found["Attack; attack"] == 1 - (1 - chance(12)) ** 2
    assert found["Feint+attack; attack"] == 1 - (1 - first) * (1 - chance(12))
    assert found["Feint+attack twice"] == 1 - (1 - first) * (1 - second)
    assert list(found.values()) == sorted(found.values(), reverse=True)


def test_the_advisor_uses_a_bonus_in_hand_only_once():
    fight = duel().type("feint bram @ 10 18")
    found = {line.label: line.chance for line in RULESET.advise(fight.scene, fight["Ana"], fight["Bram"]).suggestions}
    assert found["Attack; attack"] == 1 - (1 - chance(13)) * (1 - chance(12))
    assert "Feint; attack" in found


@pytest.mark.parametrize("text", ["3d6", "2½d6", "2d6+1", "½d6", "2d6-3"])
def test_typed_stun_and_body_are_possible_just_when_some_faces_give_them(text):
    dice = DamageDice(Damage.parse(text))
    throws = Counter(
        dice.count(faces, None)._replace(faces=()) for faces in product(range(1, 7), repeat=len(dice.sides))
    )
    assert dice.outcomes(None) == throws
    for stun in {throw.total for throw in throws}:
        assert dice.bodies(stun) == sorted(throw.second for throw in throws if throw.total == stun)
