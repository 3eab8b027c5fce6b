"""The hit location table (B398-400)."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from tierce_engine import Choice, Roll, Steps, listing, roll
from tierce_gurps.character.derived import DerivedStats
from tierce_gurps.character.sheet import Sheet
from tierce_gurps.combat.rolls import THREE_DICE
from tierce_gurps.state import Fighter, Scene

if TYPE_CHECKING:
    from tierce_gurps.monsters.locations import Body


class Location(NamedTuple):
    """`name` tells left from right; `part` does not."""

    name: str
    part: str
    penalty: int
    near_miss: bool = False  # a miss by 1 hits the torso
    dr: int = 0  # its own, under any armour
    number: int = 2  # of a limb: how many go by this name, on a body that is not a human's


LOCATIONS = {
    location.name: location
    for location in (
        Location("torso", "torso", 0),
        Location("vitals", "vitals", -3, near_miss=True),
        Location("skull", "skull", -7, near_miss=True, dr=2),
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
LIMBS = ("arm", "leg", "hand", "foot", "wing", "tail", "fin")

_RANDOM = "skull skull face leg leg arm torso torso groin off-arm off-leg off-leg hand foot neck neck"
RANDOM_LOCATIONS = {total: LOCATIONS[name] for total, name in enumerate(_RANDOM.split(), 3)}


def is_limb(location: Location) -> bool:
    """A limb or an extremity."""
    return location.part in LIMBS


def _own_body(sheet: Sheet) -> "Body":
    from tierce_gurps.monsters.locations import body_of  # a fight between humans does not pay for this import

    return body_of(sheet.body)


def locations_of(sheet: Sheet) -> Mapping[str, Location]:
    return _own_body(sheet).locations if sheet.body else LOCATIONS


def location_named(fighter: Fighter, name: str) -> Location:
    """On a body with no such part, the nearest thing to it."""
    if not fighter.sheet.body:
        return LOCATIONS.get(name, TORSO)
    body = _own_body(fighter.sheet)
    return body.locations.get(name) or body.nearest(LOCATIONS.get(name, TORSO))


def location_choices(scene: Scene, order: Any) -> list[Choice]:
    """The parts of the order's target. A human's names serve for any body, as `leg` does for a foreleg."""
    if order.target not in scene or not (sheet := scene[order.target].sheet).body:
        return _HUMAN_CHOICES
    own = locations_of(sheet)
    kinds = {location.part for location in own.values()}
    lacking = f"{scene[order.target]} has no such part. Try {listing(list(own), 'or')}"
    return [
        *_choices(own),
        *(
            Choice(name, barred="" if at.part in kinds else lacking)
            for name, at in LOCATIONS.items()
            if name not in own
        ),
    ]


def _choices(locations: Mapping[str, Location]) -> list[Choice]:
    return [Choice(at.name, f"{at.penalty} to hit" if at.penalty else "") for at in locations.values()]


_HUMAN_CHOICES = _choices(LOCATIONS)


def roll_location(scene: Scene, roller: str, target: Fighter) -> Steps[Location]:
    rolled = yield from roll(Roll(roller, "location", "rolls for the hit location", THREE_DICE))
    location = (_own_body(target.sheet).by_roll if target.sheet.body else RANDOM_LOCATIONS)[rolled.total]
    scene.say_roll("Location", rolled, location.name.replace("-", " "))
    return location


def aimed_part(derived: DerivedStats, location: Location) -> Location:
    """A location as this body has it."""
    return _own_body(derived.sheet).nearest(location) if derived.sheet.body else location


def location_on_body(derived: DerivedStats, location: Location) -> Location:
    """Where a hit lands on a body that lacks some parts."""
    location = aimed_part(derived, location)
    part = location.part
    if (part in HEAD and derived.has("nohead")) or (part == "neck" and derived.has("noneck")):
        return TORSO
    if (part in ("skull", "eye") and derived.has("nobrain")) or (part == "eye" and derived.has("noeyes")):
        return LOCATIONS["face"]
    if part in ("leg", "foot") and derived.has("nolegs"):
        return TORSO
    return TORSO if part in ("vitals", "groin") and derived.has("novitals") else location
