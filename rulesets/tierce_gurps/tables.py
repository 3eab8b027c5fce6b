"""The game's tables of numbers."""

from bisect import bisect_left
from typing import NamedTuple

Roll = tuple[int, int]
"""Dice and adds."""

_HIGH_ST: dict[int, tuple[Roll, Roll]] = {
    27: ((3, -1), (5, 1)), 29: ((3, 0), (5, 2)), 31: ((3, 1), (6, -1)), 33: ((3, 2), (6, 0)), 35: ((4, -1), (6, 1)),
    37: ((4, 0), (6, 2)), 39: ((4, 1), (7, -1)), 45: ((5, 0), (7, 1)), 50: ((5, 2), (8, -1)), 55: ((6, 0), (8, 1)),
    60: ((7, -1), (9, 0)), 65: ((7, 1), (9, 2)), 70: ((8, 0), (10, 0)), 75: ((8, 2), (10, 2)), 80: ((9, 0), (11, 0)),
    85: ((9, 2), (11, 2)), 90: ((10, 0), (12, 0)), 95: ((10, 2), (12, 2)),
}  # fmt: skip


def strength_damage(st: int) -> tuple[Roll, Roll]:
    """Thrust and swing."""
    if st >= 100:
        return (st // 10 + 1, 0), (st // 10 + 3, 0)
    if st >= 27:
        return _HIGH_ST[max(row for row in _HIGH_ST if row <= st)]
    pair = (max(st, 1) - 1) // 2
    thrust = _stepped(pair - 5) if st >= 11 else (1, pair - 6)
    return thrust, _stepped(st - 9) if st >= 9 else (1, pair - 5)


def _stepped(steps: int) -> Roll:
    """So many steps up from 1d-1, where +3 becomes one more die at -1."""
    return 1 + steps // 4, steps % 4 - 1


ENCUMBRANCE = ("none", "light", "medium", "heavy", "extra-heavy")


def basic_lift(st: int) -> float:
    lift = st * st / 5
    return round(lift) if lift >= 10 else lift


def encumbrance_level(load: float, lift: float) -> int:
    return sum(load > times * lift for times in (1, 2, 3, 6)) if lift > 0 else 0


def range_modifier(yards: float) -> int:
    tens = 0
    while yards > 20:
        yards, tens = yards / 10, tens + 1
    return -6 * tens - bisect_left((2, 3, 5, 7, 10, 15, 20), yards)


def rapid_fire_bonus(shots: int) -> int:
    return bisect_left((4, 8, 12, 16, 24, 49), shots) if shots < 100 else 6 + (shots // 100).bit_length()


class Posture(NamedTuple):
    attack: int
    defence: int
    target: int
    thirds: int  # of Move


POSTURES = {
    "standing": Posture(0, 0, 0, 3),
    "crouching": Posture(-2, 0, -2, 2),
    "kneeling": Posture(-2, -2, -2, 1),
    "sitting": Posture(-2, -2, -2, 0),
    "crawling": Posture(-4, -3, -2, 1),
    "lying": Posture(-4, -3, -2, 0),
}


class Location(NamedTuple):
    """`name` tells left from right; `part` does not."""

    name: str
    part: str
    penalty: int
    near_miss: bool = False  # a miss by 1 hits the torso


LOCATIONS = {
    location.name: location
    for location in (
        Location("torso", "torso", 0),
        Location("vitals", "vitals", -3, True),
        Location("skull", "skull", -7, True),
        Location("face", "face", -5, True),
        Location("eye", "eye", -9, True),
        Location("neck", "neck", -5, True),
        Location("groin", "groin", -3, True),
        Location("arm", "arm", -2),
        Location("off-arm", "arm", -2),
        Location("hand", "hand", -4),
        Location("off-hand", "hand", -4),
        Location("leg", "leg", -2),
        Location("off-leg", "leg", -2),
        Location("foot", "foot", -4),
        Location("off-foot", "foot", -4),
    )
}
TORSO = LOCATIONS["torso"]
HEAD = ("skull", "face", "eye")
CRIPPLED_OVER = {"arm": 2, "leg": 2, "hand": 3, "foot": 3}  # HP is divided by this

_RANDOM = "skull skull face leg leg arm torso torso groin off-arm off-leg off-leg hand foot neck neck"
RANDOM_LOCATIONS = {total: LOCATIONS[name] for total, name in enumerate(_RANDOM.split(), 3)}

PIERCING = ("pi-", "pi", "pi+", "pi++")
POINTED = ("imp", *PIERCING)
