"""What the game master is told of a monster, and what its foes are not."""

import subprocess
import sys

import pytest

from tests.gurps.fights import SWORD, bout, duel, fighter
from tierce_gurps import RULESET

MOMENTS = ("start", "turn", "attack", "hit", "attacked", "hurt", "down", "victory")
EVERY = [{"when": when, "text": f"Note on {when}!"} for when in MOMENTS]
BLOW = {"weapons": [SWORD | {"damage": "2 pi"}]}


def told(fight):
    return [when for when in MOMENTS for _ in range(fight.log().count(f"Note on {when}!"))]


def test_each_reminder_comes_at_its_moment_and_only_once():
    fight = duel(BLOW, BLOW | {"reminders": EVERY})
    assert told(fight) == ["start"]
    assert told(fight.type("attack bo @ 16")) == ["start", "turn", "attacked"]
    assert told(fight.type("attack ana; none @ 10")) == ["start", "turn", "attack", "hit", "attacked"]
    fight.type("attack bo; none @ 10", "attack ana; none @ 10", "injure bo 60")
    assert told(fight) == list(MOMENTS[:-1])
    assert "Note on" not in fight.log("Ana")


def test_a_victory_is_a_moment():
    fight = duel({"weapons": [SWORD | {"damage": "60 pi"}], "reminders": EVERY}).type("attack bo; none @ 10")
    assert "victory" in told(fight)


def test_one_for_a_weapon_waits_for_it_and_may_repeat():
    reminders = [{"when": "hit", "text": "Note on hit!", "weapon": "Punch", "repeat": True}]
    fight = duel(BLOW | {"reminders": reminders}, {"dr": 2}).type("attack bo; none @ 10", "pass")
    assert told(fight) == []
    assert told(fight.type(*["attack bo punch; none @ 9 1", "pass"] * 2)) == ["hit", "hit"]


def test_a_group_is_spoken_of_once():
    assert told(bout(fighter("Ana"), fighter("Bo", count=3, reminders=EVERY))) == ["start"]


def test_the_sheet_page_leads_with_dr_and_lists_what_is_left():
    fight = duel(bo={"dr": {"face": 0, "all": "4*"}, "traits": ["Brittle", "Greed"], "reminders": EVERY})
    rows = list(RULESET.describe(fight.scene, fight["Bo"]))
    assert rows[0] == ("DR", "4*; skull 6*; face, eye 0")
    assert (dict(rows)["Applied"], dict(rows)["When hurt"]) == ("Brittle", "Note on hurt!")


@pytest.mark.parametrize(
    "secret",
    [
        {"traits": ["Vulnerability (Piercing x2)"]},
        {"traits": ["Injury Tolerance (Damage Reduction 2)", "Unkillable 2", "Flight"]},
        {"traits": ["Supernatural Durability"], "dr": "1 ablative=1"},
        {"reminders": EVERY},
    ],
)
def test_a_foe_reads_the_same_of_a_monster_as_of_its_plain_twin(secret):
    plain, monster = (duel(BLOW, {"hp": 30} | keys).type("attack bo; none @ 10") for keys in ({}, secret))
    assert monster.log("Ana") == plain.log("Ana")
    assert monster.view("Ana").fighters == plain.view("Ana").fighters


def test_a_fight_between_humans_loads_none_of_it():
    script = (
        "import sys; from tests.gurps.fights import duel;"
        "duel().type('attack bo at=arm; none @ 10 6');"
        "print([name for name in sys.modules if '.monsters' in name])"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"
