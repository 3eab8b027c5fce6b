"""Every kind of power, used at random: nothing crashes, every preview works, and the save comes back the same."""

from random import Random

import pytest
import tomli_w

from tierce_saves.save.opening import read_save
from tierce_table.testing import Fight

EFFECTS = (
    *("8d6 normal", "2d6+1 killing", "3½d6 nnd", "4d6 mental", "9d6 mind control", "6d6 flash sight, unusual"),
    *("4d6 entangle", "3d6 drain spd, stun", "3d6 drain body", "3d6 aid end", "2d6 healing", "2d6 healing str"),
    *("25 telekinesis", "darkness", "barrier", "3d6 transform", "other", "1 killing"),
)
AREAS = ("radius 6", "radius 1", "cone 8", "line 12x4", "surface 4", "any 4")
MODIFIERS = {
    **{"autofire": 3, "penetrating": 1, "armour_piercing": 2, "versus": "power", "duration": "constant"},
    **{"standard_effect": True, "knockback_times": 2, "does_body": True, "energy": True, "activation": 14},
}
DEFENCES = (
    {"name": "Shield", "effect": "2d6 drain str", "damage_shield": True, "on": True},
    {"name": "Field", "gives": {"rpd": 5}, "on": True, "ablative": True, "hardened": 1},
    {"name": "Sponge", "effect": "2d6 absorption stun"},
)
NAMES = ("Ana", "Bo", "Cy", "Dee")
EXTRAS = ("", "", "", "", "haymaker", "grab", "move-through", "times=2", "also=cy", "level=10", "hex=5e", "dc=-9")


def power(random, number):
    keys = {"name": f"P{number}", "effect": random.choice(EFFECTS), "ranged": random.random() < 0.7, "end": 1}
    if random.random() < 0.4:
        keys |= {"area": random.choice(AREAS), "explosion": random.random() < 0.4}
        keys["targeting"] = random.choice(("area", "area", "selective", "nonselective", "accurate"))
    return keys | {name: value for name, value in MODIFIERS.items() if random.random() < 0.12}


def begun(random, seed):
    fighters = [
        {"name": name, "side": "ab"[place % 2], "player": not place, "spd": 4, "stun": 300, "body": 90, "con": 30}
        | {"end": 200, "energy_negation": place, "powers": [*(power(random, n) for n in range(6)), *DEFENCES[place:]]}
        for place, name in enumerate(NAMES)
    ]
    options = {"edition": random.choice((5, 6)), "knockback": True, "hit_locations": random.random() < 0.5}
    encounter = {"ruleset": "hero", "options": options, "fighter": fighters}
    if seed % 2:
        encounter["map"] = {"terrain": "\n".join(["." * 9] * 3 + ["..#......"] + ["." * 9] * 5)}
    return Fight(tomli_w.dumps(encounter), seed).type("start")


def random_line(fight, random):
    if fight.question:
        return random.choice([row.typed for row in fight.question.answers] or ["default"])
    if random.random() < 0.25:
        return random.choice(("pass", "escape", f"switch p{random.randrange(6)}", "move"))
    return f"attack {random.choice(NAMES)} p{random.randrange(6)} {random.choice(EXTRAS)}"


@pytest.mark.parametrize("seed", range(4))
def test_random_attacks_are_safe(seed, tmp_path):
    random = Random(seed)
    fight = begun(random, seed)
    for _ in range(80):
        line = random_line(fight, random)
        told = [
            fight.preview(line),
            fight.preview(line, "Ana"),
            fight.table.send(fight.seat(), line),
            fight.view("Ana"),
        ]
        assert "failed, and nothing has changed" not in repr(told), line
    assert fight.targets("attack")
    (tmp_path / "fight.toml").write_bytes(fight.table.journal.contents())
    assert read_save(tmp_path / "fight.toml", fight.scene.rules)[0].fight == fight.table.journal.fight
