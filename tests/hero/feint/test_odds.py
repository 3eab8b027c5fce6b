"""A Feint's previewed odds against an independent oracle, and against the resolver run over all dice."""

from collections import Counter
from fractions import Fraction

import pytest

from tests.hero.fights import duel
from tests.hero.oracle import feint_die
from tierce_hero.combat import next_action
from tierce_hero.feint import action as feint
from tierce_table.testing import every_outcome

FEINT = feint.FeintOrder(actor="ana", target="bram", weapon="Sword")


def played_out(scene):
    """The chance of each change to Ana's OCV, and of an opening for Bram."""
    changes, opening = Counter(), Fraction(0)
    for odds, after, _ in every_outcome(scene, lambda copy: feint.resolve(copy, FEINT)):
        changes[sum(modifier.add for modifier in next_action.waiting(after, "ana"))] += odds
        opening += odds * bool(next_action.waiting(after, "bram"))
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
