"""The hit location table (B398-400)."""

from typing import NamedTuple

from tierce_engine import Roll, Steps, roll
from tierce_gurps.character.derived import DerivedStats
from tierce_gurps.combat.rolls import THREE_DICE
from tierce_gurps.state import Scene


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
        Location("vitals", "vitals", -3, near_miss=True),
        Location("skull", "skull", -7, near_miss=True),
        Location("face", "face", -5, near_miss=True),
        Location("eye", "eye", -9, near_miss=True),
        Location("neck", "neck", -5, near_miss=True),
        Location("groin", "groin", -3, near_miss=True),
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
CRIPPLED_OVER = {"arm": 2, "leg": 2, "hand": 3, "foot": 3}  # an injury of more than HP divided by this cripples

_RANDOM = "skull skull face leg leg arm torso torso groin off-arm off-leg off-leg hand foot neck neck"
RANDOM_LOCATIONS = {total: LOCATIONS[name] for total, name in enumerate(_RANDOM.split(), 3)}


def is_limb(location: Location) -> bool:
    return location.part in CRIPPLED_OVER


def roll_location(scene: Scene, roller: str) -> Steps[Location]:
    rolled = yield from roll(Roll(roller, "location", "rolls for the hit location", THREE_DICE))
    location = RANDOM_LOCATIONS[rolled.total]
    scene.say_roll("Location", rolled, location.name.replace("-", " "))
    return location


def location_on_body(derived: DerivedStats, location: Location) -> Location:
    """Where a hit lands on a body that lacks some parts."""
    part = location.part
    if (part in HEAD and derived.has("nohead")) or (part == "neck" and derived.has("noneck")):
        return TORSO
    if (part in ("skull", "eye") and derived.has("nobrain")) or (part == "eye" and derived.has("noeyes")):
        return LOCATIONS["face"]
    return TORSO if part in ("vitals", "groin") and derived.has("novitals") else location
