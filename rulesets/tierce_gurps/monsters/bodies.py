"""The hit location tables of bodies that are not a human's (B552-553)."""

from typing import get_args

from tierce_engine import changed
from tierce_gurps.character.body_parts import BodyPart, PartKind

BODIES = {
    "quadruped": "skull 3-4; face 5; neck 6; foreleg 7-8; torso 9-11; groin 12; hind-leg 13-14; foot 15-16; tail 17-18",
    "winged quadruped": (
        "skull 3-4; face 5; neck 6; foreleg 7-8; torso 9-11; wing 12; hind-leg 13-14; foot 15-16; tail 17-18"
    ),
    "avian": "skull 3-4; face 5; neck 6; wing 7-8; torso 9-11; groin 12; leg 13-14; foot 15-16; tail 17-18",
    "vermiform": "skull 3-4; face 5; neck 6-8; torso 9-18",
    "ichthyoid": "skull 3-4; face 5; fin 6,13-16; torso 7-12; tail 17-18",
    "arachnoid": "brain 3-4; neck 5; face 6; leg 7-8,13-18 x8; torso 9-11; groin 12",
    "hexapod": (
        "skull 3-4; neck 5; face 6; foreleg 7-8; torso 9-10; midleg 11,17-18; groin 12; hind-leg 13-14; foot 15-16"
    ),
    "octopod": "brain 3-4; face 5; neck 6; arm 7-8,13-18 x8; torso 9-12",
    "centaur": (
        "skull 3-4; neck 5; face 6; foreleg 7-8; torso 9-11; groin 12; hind-leg 13-14; arm 15; off-arm 16; hand 17; "
        "foot 18"
    ),
}
_SMALL_EYED = ("ichthyoid", "octopod")


def standard_body(name: str) -> tuple[BodyPart, ...]:
    rows = (row.split() for row in BODIES[name].split(";"))
    parts = [BodyPart(name=part, roll=roll, count=int(count[0][1:]) if count else None) for part, roll, *count in rows]
    return *parts, BodyPart(name="eye", penalty=-8 if name in _SMALL_EYED else None), BodyPart(name="vitals")


def kind_by_name(name: str) -> PartKind:
    kinds: tuple[PartKind, ...] = get_args(PartKind)
    return next((kind for kind in kinds if name.removesuffix("s").endswith(kind.removesuffix("s"))), "torso")


def parts_in(body: str | tuple[BodyPart, ...]) -> tuple[BodyPart, ...]:
    """A sheet's own table, with the kind of every part filled in."""
    parts = standard_body(body) if isinstance(body, str) else body
    return tuple(part if part.kind else changed(part, kind=kind_by_name(part.name)) for part in parts)
