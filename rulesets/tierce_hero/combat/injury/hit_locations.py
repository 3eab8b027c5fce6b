"""The Hit Location table, placed shots, and the roll for where an attack lands."""

import re
from typing import TYPE_CHECKING, NamedTuple

from tierce_engine import Moot, Roll, Steps, Sum, fold, roll

if TYPE_CHECKING:
    from tierce_hero.state import Scene


class Location(NamedTuple):
    name: str
    rolls: range  # on 3d6
    killing_stun: int  # the STUN multiplier, before defences
    normal_stun: float  # multiplies Normal STUN, after defences
    body: float  # multiplies BODY, after defences
    ocv: int  # to aim at it


LOCATIONS = {
    location.name: location
    for location in (
        Location("head", range(3, 6), killing_stun=5, normal_stun=2, body=2, ocv=-8),
        Location("hands", range(6, 7), killing_stun=1, normal_stun=0.5, body=0.5, ocv=-6),
        Location("arms", range(7, 9), killing_stun=2, normal_stun=0.5, body=0.5, ocv=-5),
        Location("shoulders", range(9, 10), killing_stun=3, normal_stun=1, body=1, ocv=-5),
        Location("chest", range(10, 12), killing_stun=3, normal_stun=1, body=1, ocv=-3),
        Location("stomach", range(12, 13), killing_stun=4, normal_stun=1.5, body=1, ocv=-7),
        Location("vitals", range(13, 14), killing_stun=4, normal_stun=1.5, body=2, ocv=-8),
        Location("thighs", range(14, 15), killing_stun=2, normal_stun=1, body=1, ocv=-4),
        Location("legs", range(15, 17), killing_stun=2, normal_stun=0.5, body=0.5, ocv=-6),
        Location("feet", range(17, 19), killing_stun=1, normal_stun=0.5, body=0.5, ocv=-8),
    )
}
LOCATION_BY_ROLL = {total: location for location in LOCATIONS.values() for total in location.rolls}
CHEST = 11  # the location roll that is assumed when none is made

_ZONES = {
    "head-shot": (-4, Sum(1, 6, 3)),
    "high-shot": (-2, Sum(2, 6, 1)),
    "body-shot": (-1, Sum(2, 6, 4)),
    "low-shot": (-2, Sum(2, 6, 7)),
    "leg-shot": (-4, Sum(1, 6, 12)),
}
"""The OCV to aim at each zone, and the dice that then give the location."""

_ZONE_DICE = {name: dice for name, (_, dice) in _ZONES.items()}
PLACED_SHOT_OCV = {name: location.ocv for name, location in LOCATIONS.items()}
PLACED_SHOT_OCV |= {name: ocv for name, (ocv, _) in _ZONES.items()}


def find_hit_location(scene: "Scene", by: str, aimed_at: str, moot: Moot | None = None) -> Steps[int | None]:
    """The location roll of a hit, or None if Hit Locations are not in use."""
    if aimed_at in LOCATIONS:
        return LOCATIONS[aimed_at].rolls[-1]
    if not (aimed_at or scene.options.hit_locations):
        return None
    dice = _ZONE_DICE[aimed_at] if aimed_at else Sum(3)
    rolled = yield from roll(Roll(by, "location", "rolls the Hit Location", dice, moot=moot))
    total = min(18, rolled.total)  # a low shot can roll 19, which is the feet
    name = LOCATION_BY_ROLL[total].name
    scene.say_roll("Location", rolled, f"the {name}", cover=f"It lands on the {name}.")
    return total


def covered(text: str) -> range:
    """The location rolls that a piece of armour covers, from `head`, `13` or `7-14`. Empty if it is none of these."""
    if found := re.fullmatch(r"(\d\d?)(?: ?[-–] ?(\d\d?))?", text.strip()):
        low, high = int(found[1]), int(found[2] or found[1])
        return range(low, high + 1) if low >= 3 and high <= 18 else range(0)
    location = LOCATIONS.get(fold(text)) or LOCATIONS.get(fold(text) + "s")
    return location.rolls if location else range(0)
