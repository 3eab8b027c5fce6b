"""An attack's previewed odds against an independent oracle, and against the resolver run over all dice."""

import pytest

from tests.hero.fights import duel
from tests.hero.oracle import chance
from tierce_hero.combat.attack import action as attack
from tierce_table.testing import every_outcome

STRIKE = attack.AttackOrder(actor="ana", target="bram", weapon="Sword")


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
