"""Random lines and whole fights, among fighters who have every kind of special attack."""

import pytest
import tomli_w

from tests.gurps.fights import encounter, fighter
from tierce_gurps.ruleset import Gurps
from tierce_table.contract.declarations import tactics_finish_the_samples
from tierce_table.contract.random_play import random_play_is_safe

ARMS = {
    "Ana": [{"name": "Grenade", "level": 12, "damage": "2d cr ex [1d]", "range": "20", "shots": "T"}, "Knife"],
    "Ugo": [
        {"name": "Curse", "affliction": "daze, DX-2", "malediction": 1, "fp": 1},
        {"name": "Burst", "damage": "1d burn", "area": "radius 2", "natural": True, "side_effect": "on fire"},
    ],
    "Ida": [{"name": "Dart", "level": 13, "range": "5/20", "affliction": "asleep", "onset": 2, "on_hit": "Itches."}],
    "Bo": [
        {"name": "Fire Breath", "level": 13, "damage": "1d burn", "range": "8", "area": "cone 4", "fp": 2, "cycles": 2},
        {"name": "Flames", "damage": "1d-2 burn", "aura": True},
    ],
    "Cy": [
        {
            "name": "Bite",
            "level": 13,
            "damage": "1d imp",
            "follow_up": {"damage": "1d tox", "resist": "HT-2", "cycles": 3},
        },
        {"name": "Gaze", "level": 13, "range": "10", "area": "radius 2", "affliction": "fright"},
    ],
}


class Menagerie(Gurps):
    def __init__(self, on_a_map):
        self.layout = tomli_w.dumps({"map": {"terrain": "\n".join(["." * 9] * 7)}}) * on_a_map

    def samples(self):
        return {
            "gurps-menagerie": encounter(*(fighter(name, weapons=arms) for name, arms in ARMS.items())) + self.layout
        }


@pytest.mark.parametrize("on_a_map", [False, True])
def test_random_play_is_safe(on_a_map):
    random_play_is_safe(Menagerie(on_a_map), seeds=range(2))


@pytest.mark.parametrize("on_a_map", [False, True])
def test_tactics_finish_the_fight(on_a_map):
    tactics_finish_the_samples(Menagerie(on_a_map))
