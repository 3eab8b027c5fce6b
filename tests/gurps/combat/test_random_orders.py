"""Slams, locks, quick shots and suppression fire in any order, forced or not, never break the ruleset."""

import random

import pytest

from tests.gurps.fights import SWORD, at, bout, fighter, mapped
from tierce_engine import Refusal

GUN = {"name": "Gun", "skill": "Guns", "damage": "1d-2 pi", "range": "100/1000", "rof": "10x3", "shots": "30(3)"}
SKILLS = {"Judo": 14, "Guns": 14, "Bow": 15, "Shield": 13, "Fast-Draw": 14, "Sweep (Judo)": 12}
SHEETS = {
    "Ana": {"weapons": ["Bow", {"name": "Knife", "quantity": 3}], "traits": ["Heroic Archer"]},
    "Ugo": {"weapons": [GUN, SWORD, "Shield"], "traits": ["Extra Attack"]},
    "Bo": {"weapons": [], "sm": 2, "traits": ["Constriction Attack", "Extra Attack"]},
    "Cy": {"weapons": [{"name": "Horn", "damage": "1d-2 cr", "striker": True, "block": 9}]},
}
LINES = """
slam {} | slam {} tackle | slam {} shield strong | slam {} overrun | slam {} step yards=1 | shove {} | shove {} run |
trample {} | disarm {} | grapple {} | grapple {} neck | lock {} | lock {} neck | choke {} | choke {} fatigue |
wrench {} | escape {} | release {} | fast-draw | fast-draw knife | quick-shot | suppress {} | suppress 9i | ready |
attack {} | attack {} thrown | attack {} punch technique=sweep | move {} | move {} away | stand | wait | pass |
set {} weapons= | set {} state=fighting | hide {} | reveal {} | undo
"""


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("on_map", [False, True])
def test_no_order_breaks_the_ruleset(on_map, seed):
    chance, lines = random.Random(seed), [line.strip() for line in LINES.split("|")]
    sheets = [fighter(name, hp=60, skills=SKILLS, **keys) for name, keys in SHEETS.items()]
    placed = [one | {"place": f"{at(place, place % 2)} n"} for place, one in enumerate(sheets)]
    fight, done = mapped(*placed, seed=seed) if on_map else bout(*sheets, seed=seed), 0
    for _ in range(200):
        line = chance.choice(lines).format(chance.choice(list(SHEETS)))
        line = chance.choice(["", "", "", "force ", f"force {chance.choice(list(SHEETS))}: "]) + line
        if fight.question and chance.random() < 0.9:
            line = chance.choice([row.typed for row in fight.question.answers] or ["12"])
        assert "ruleset failed" not in fight.preview(line, chance.choice(["", "Ana"])).problem, line
        try:
            fight.type(line)
            done += 1
        except Refusal as error:
            assert "ruleset failed" not in str(error), line
    assert done > 20
