"""Small fights of Brawl. Ana (skill 9) goes first, then the three Bandits (7), then Ugo (8)."""

import pytest

from tierce_engine import Refusal
from tierce_table.testing import Fight

ANA = '[[fighter]]\nname = "Ana"\nplayer = true\nskill = 9\nspeed = 7\n'
UGO = '[[fighter]]\nname = "Ugo"\nplayer = true\nskill = 8\nspeed = 3\n'
BANDITS = '[[fighter]]\nname = "Bandit"\ncount = 3\n'
BO = '[[fighter]]\nname = "Bo"\n'
DUEL = f'ruleset = "brawl"\n{ANA}{BO}'

either_schedule = pytest.mark.parametrize("game", ["brawl", "brawl-ap"])


def duel(*lines, game="brawl", seed=1, rules=None):
    return Fight(f'ruleset = "{game}"\n{ANA}{BO}', seed, rules=rules).type(*lines)


def ambush(*lines, game="brawl", seed=1):
    return Fight(f'ruleset = "{game}"\n{ANA}{UGO}{BANDITS}', seed).type(*lines)


def refusal(fight, line, by=""):
    """Why a line is refused. It must also have changed nothing."""
    journal = fight.table.journal
    before = journal.fight, len(journal.places)
    with pytest.raises(Refusal) as refused:
        fight.type(line, by=by)
    assert (journal.fight, len(journal.places)) == before
    return str(refused.value)


def totals(fight):
    return [(roll["by"], roll["kind"], roll.get("total", roll.get("result"))) for roll in fight.rolls]


def names(fight, name=""):
    return [row.name for row in fight.view(name).fighters]


def turns(fight, count):
    """Who is up for each of the next turns, if everyone passes."""
    return [(fight.up, fight.type("pass"))[0] for _ in range(count)]


def labels(fight):
    return [modifier.label for modifier in fight.scene.fight.modifiers.values()]
