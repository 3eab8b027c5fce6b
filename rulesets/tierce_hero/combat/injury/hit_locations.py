"""The Hit Location table."""

import re
from typing import NamedTuple

from tierce_engine import Sum, fold


class Location(NamedTuple):
    name: str
    rolls: range
    killing_stun: int
    stun_halves: int  # Normal STUN, and BODY, are multiplied by so many halves
    body_halves: int
    aim: int


LOCATIONS = {
    location.name: location
    for location in (
        Location("head", range(3, 6), 5, 4, 4, -8),
        Location("hands", range(6, 7), 1, 1, 1, -6),
        Location("arms", range(7, 9), 2, 1, 1, -5),
        Location("shoulders", range(9, 10), 3, 2, 2, -5),
        Location("chest", range(10, 12), 3, 2, 2, -3),
        Location("stomach", range(12, 13), 4, 3, 2, -7),
        Location("vitals", range(13, 14), 4, 3, 4, -8),
        Location("thighs", range(14, 15), 2, 2, 2, -4),
        Location("legs", range(15, 17), 2, 1, 1, -6),
        Location("feet", range(17, 19), 1, 1, 1, -8),
    )
}
BY_ROLL = {roll: location for location in LOCATIONS.values() for roll in location.rolls}
CHEST = 11

ZONES = {
    "head-shot": (-4, Sum(1, 6, 3)),
    "high-shot": (-2, Sum(2, 6, 1)),
    "body-shot": (-1, Sum(2, 6, 4)),
    "low-shot": (-2, Sum(2, 6, 7)),
    "leg-shot": (-4, Sum(1, 6, 12)),
}
"""The OCV to aim at each, and the dice that then give the location."""


def covered(text: str) -> range:
    """The location rolls that a piece of armour covers, from `head`, `13` or `7-14`. Empty if it is none of these."""
    if found := re.fullmatch(r"(\d\d?)(?: ?[-–] ?(\d\d?))?", text.strip()):
        low, high = int(found[1]), int(found[2] or found[1])
        return range(low, high + 1) if low >= 3 and high <= 18 else range(0)
    location = LOCATIONS.get(fold(text)) or LOCATIONS.get(fold(text) + "s")
    return location.rolls if location else range(0)
