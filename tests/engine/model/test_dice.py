from collections import Counter
from fractions import Fraction

import icepool
import pytest
from tierce_brawl import Blow, attack

import tierce_engine as t
from tests.table.fights import duel
from tierce_engine.model.dice import keyed_faces, read_typed
from tierce_table.testing import every_outcome

SUCCESS = t.RollUnder(3, 6, sure=4, hopeless=17)


@pytest.mark.parametrize(("number", "size", "adds"), [(1, 6, 0), (3, 6, -1), (4, 10, 2)])
def test_the_spread_of_a_sum_is_icepools(number, size, adds):
    ways = {throw.total: count for throw, count in t.Sum(number, size, adds).outcomes(None).items()}
    assert ways == dict((number @ icepool.d(size) + adds).items())


@pytest.mark.parametrize("target", [-5, 3, 10, 16, 25])
def test_sure_and_hopeless_totals_bound_the_chance(target):
    assert SUCCESS.chance(target) == (3 @ icepool.d6).probability("<=", min(16, max(4, target)))


def test_a_margin_that_the_dice_contradict_is_refused():
    with pytest.raises(t.Refusal, match="roll of 17"):
        read_typed(SUCCESS, "by3", 20)


def test_keyed_dice_are_fair_in_every_place():
    rolls = [keyed_faces("seed", f"roll {n}", [6] * 10) for n in range(3000)]
    for first, second in ((0, 1), (7, 8), (0, 8)):
        pairs = Counter((roll[first], roll[second]) for roll in rolls)
        assert len(pairs) == 36
        assert sum((count - 3000 / 36) ** 2 / (3000 / 36) for count in pairs.values()) < 66.6  # chi-squared, 1 in 1,000


def test_keyed_dice_depend_on_the_seed_and_the_key_alone():
    roll = keyed_faces("1", "a", [6] * 12)
    assert keyed_faces("2", "a", [6] * 12) != roll == keyed_faces("1", "a", [6] * 12) != keyed_faces("1", "b", [6] * 12)


def test_too_many_dice_are_refused():
    with pytest.raises(t.Refusal, match="limit is 1,000"):
        keyed_faces("1", "a", [6] * 1001)


def test_every_outcome_of_a_real_resolver_has_its_exact_chance():
    harm = Counter()
    for chance, after, _ in every_outcome(duel("start").scene, lambda s: attack(s, Blow(actor="ana", target="bo"))):
        harm[10 - after["bo"].status.grit] += chance
    lands = Fraction(30, 36) * Fraction(15, 36)
    assert harm == {0: 1 - lands} | dict.fromkeys(range(1, 7), lands / 6)
