"""Tactics and advice for fighters who have powers."""

from fractions import Fraction

import pytest

from tests.hero.fights import CY, duel, on_map
from tests.hero.tactics.test_play import PLAIN, played_out
from tierce_hero import RULESET
from tierce_table.testing import Fight

BLAST = {"name": "Blast", "effect": "8d6 normal", "ranged": True, "end": 4}
BOMB = {"name": "Bomb", "effect": "10d6 normal", "ranged": True, "area": "radius 2", "charges": 1}
FIELD = {"name": "Field", "gives": {"rpd": 10}, "end": 1}


def choice(fight):
    command = PLAIN.act(fight.scene, fight["Ana"])
    return command.action, command.values.get("weapon") or command.values.get("power")


@pytest.mark.parametrize("seed", [1, 2])
def test_tactics_play_the_superheroes_to_the_end(seed):
    fight = played_out(Fight(RULESET.samples()["hero-harbour-raid"], seed=seed).type("auto all plain", "start"))
    assert fight.view().over
    assert "switches on Stone Form" in fight.log()


def test_a_tactic_puts_up_its_defence_and_then_uses_its_best_attack():
    fight = duel(ana={"powers": [BLAST, FIELD]})
    assert choice(fight) == ("switch", "Field")
    assert choice(fight.type("switch field")) == ("attack", "Blast")


@pytest.mark.parametrize(("friend_at", "weapon"), [("4e", "Blast"), ("12e", "Bomb")])
def test_a_tactic_keeps_its_areas_off_its_friends(friend_at, weapon):
    fight = on_map(f"9e n, 5e s, {friend_at}", CY | {"side": "party"}, ana={"powers": [BLAST, BOMB]})
    assert choice(fight) == ("attack", weapon)


def test_a_tactic_struggles_out_of_an_entangle():
    web = {"name": "Web", "effect": "4d6 entangle", "ranged": True}
    fight = duel(ana={"powers": [web]}).type("attack bram web; none @ 8 [3,3,3,3]")
    assert PLAIN.act(fight.scene, fight["Bram"]).action == "escape"


@pytest.mark.parametrize(
    ("bram", "stun", "aborts"),
    [
        ({"tactic": "plain", "powers": [BLAST]}, 10, True),
        ({"tactic": "plain", "powers": [BLAST]}, 11, False),
        ({"tactic": "wary"}, 10, True),
        ({"tactic": "plain"}, 10, False),
    ],
)
def test_who_aborts_at_a_third_of_full_stun(bram, stun, aborts):
    fight = duel(bram=bram).type(f"set bram stun={stun}", "attack bram @ 18")
    assert ("Bram Aborts" in fight.log()) == aborts


def test_the_advisor_ranks_powers_by_getting_past_the_defences():
    jolt = {"name": "Jolt", "effect": "2d6 mental"}
    fight = duel(ana={"powers": [BLAST, jolt], "skills": {}}, bram={"pd": 60})
    best, *others = RULESET.advise(fight.scene, fight["Ana"], fight["Bram"]).suggestions
    assert (best.label, best.chance, best.note) == ("Jolt", Fraction(135, 216), "4.4 STUN, 0% to Stun")  # 11-, for 7
    assert next(one.chance for one in others if one.label == "Blast") == 0
