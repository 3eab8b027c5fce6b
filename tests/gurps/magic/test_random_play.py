"""Casters who type anything. A line may be refused, but nothing may crash."""

import random

import pytest

from tests.gurps.fights import fighter, standing
from tests.gurps.magic.casters import against_orc, on_map
from tierce_engine import Refusal
from tierce_gurps.magic.table import table_of_spells

NAMES = ("wiz", "orc", "ana", "bo")
OTHER_LINES = (
    "cast", "cast energy=2", "attack {who}", "all-out {who} double", "attack {who} rapid", "move-and-attack {who}",
    "aim {who}", "feint {who}", "grapple {who}", "move {who}", "wait", "pass", "dismiss {spell}", "injure {who} 3",
    "heal {who} full", "end {spell}", "undo", "set {who} stunned=yes", "set {who} spells={{Hex=15}}",
)  # fmt: skip
EXTRAS = ("", "", "", "energy=2", "energy=3", "radius=2", "hp=1", "unseen", "6i")


def random_line(chance, fight, spells):
    if question := fight.question:
        return chance.choice([row.typed for row in question.answers] or ["2"])
    values = {"who": chance.choice(NAMES), "spell": chance.choice(spells).replace(" ", "-")}
    if chance.random() < 0.01:
        return f"remove {values['who']}"
    line = chance.choice(OTHER_LINES) if chance.random() < 0.5 else f"cast {{spell}} {{who}} {chance.choice(EXTRAS)}"
    return line.format(**values)


def play(seed, lines):
    chance = random.Random(seed)
    spells = [*chance.sample(list(table_of_spells()), 10), "Hex"]
    known = {name: chance.choice((12, 16, 22, 35)) for name in spells}
    caster = {"spells": known, "traits": ["Magery 3"], "fp": 40, "hp": 40}
    brief = {"spells": {name: {"duration": "2 sec"} for name in spells[:3]}}
    if seed % 2:
        others = standing("Ana", 1, 0, **caster), standing("Bo", 1, -3, "s", **caster)
        fight = on_map(known, *others, orc_at=(0, -2), **brief)
    else:
        fight = against_orc(known, fighter("Ana", **caster), fighter("Bo", **caster), **brief)
    for _ in range(lines):
        line = random_line(chance, fight, spells)
        assert "ruleset failed" not in fight.preview(line).problem, line
        try:
            fight.type(line)
        except Refusal as error:
            assert "ruleset failed" not in str(error), line
    return fight


@pytest.mark.parametrize("seed", range(4))
def test_random_lines_crash_nothing(seed):
    assert play(seed, 120).targets("cast")
