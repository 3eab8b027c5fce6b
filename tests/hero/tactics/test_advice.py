"""Advice against an independent oracle."""

from tests.hero.fights import duel
from tests.hero.oracle import chance, feint_die
from tierce_hero import RULESET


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
