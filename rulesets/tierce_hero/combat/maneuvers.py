"""The Combat Maneuvers of the rulebook."""

from collections.abc import Mapping
from functools import lru_cache

from tierce_engine import fold
from tierce_hero.character.sheet import Maneuver, Sheet

STRIKE = Maneuver(name="Strike")
BLOCK = Maneuver(name="Block", effect="block")
DODGE = Maneuver(name="Dodge", effect="dodge", dcv=3)
DISARM = Maneuver(name="Disarm", effect="disarm", ocv=-2)
GRAB = Maneuver(name="Grab", effect="grab", ocv=-1, dcv=-2)
GRAB_BY = Maneuver(name="Grab By", effect="grab", ocv=-3, dcv=-4)
HAYMAKER = Maneuver(name="Haymaker", dcv=-5, dc=4)
MOVE_BY = Maneuver(name="Move By", ocv=-2, dcv=-2, velocity=True)
MOVE_THROUGH = Maneuver(name="Move Through", dcv=-3)
SHOVE = Maneuver(name="Shove", effect="shove", ocv=-1, dcv=-1)
TRIP = Maneuver(name="Trip", effect="none", ocv=-1, dcv=-2, falls=True)
SQUEEZE = Maneuver(name="Squeeze")
THROW = Maneuver(name="Throw", falls=True)
CHOKE = Maneuver(name="Choke", effect="nnd", ocv=-2, dcv=-2, dc=2, grabs=True)
CLUB_WEAPON = Maneuver(name="Club Weapon")
PULLED_PUNCH = Maneuver(name="Pulled Punch")
MULTIPLE_ATTACK = Maneuver(name="Multiple Attack")
BLAZING_AWAY = Maneuver(name="Blazing Away", ranged=True)
SNAP_SHOT = Maneuver(name="Snap Shot", ocv=-1, ranged=True)
STRAFE = Maneuver(name="Strafe", dcv=-2, ranged=True)
ROLL_WITH_PUNCH = Maneuver(name="Roll With Punch", effect="block", ocv=-2, dcv=-2)
ESCAPE = Maneuver(name="Escape", effect="escape")

ATTACKS = (
    *(STRIKE, DISARM, GRAB, GRAB_BY, HAYMAKER, MOVE_BY, MOVE_THROUGH, MULTIPLE_ATTACK, SHOVE, TRIP),
    *(SQUEEZE, THROW, CHOKE, CLUB_WEAPON, PULLED_PUNCH, BLAZING_AWAY, SNAP_SHOT, STRAFE),
)
SIXTH_EDITION_ONLY = (TRIP, SHOVE, CHOKE, STRAFE)

MARTIAL = {
    fold(maneuver.name): maneuver
    for maneuver in (
        Maneuver(name="Basic Strike", ocv=1, dc=2),
        Maneuver(name="Choke Hold", effect="nnd", ocv=-2, dc=4, grabs=True),
        Maneuver(name="Counterstrike", ocv=2, dcv=2, dc=2, after_block=True),
        Maneuver(name="Defensive Block", effect="block", ocv=1, dcv=3),
        Maneuver(name="Defensive Strike", ocv=1, dcv=3),
        Maneuver(name="Fast Strike", ocv=2, dc=2),
        Maneuver(name="Killing Strike", effect="killing", ocv=-2, dc=2),
        Maneuver(name="Legsweep", ocv=2, dcv=-1, dc=1, falls=True),
        Maneuver(name="Martial Block", effect="block", ocv=2, dcv=2),
        Maneuver(name="Martial Disarm", effect="disarm", ocv=-1, dcv=1, dc=2),
        Maneuver(name="Martial Dodge", effect="dodge", dcv=5),
        Maneuver(name="Martial Escape", effect="escape", dc=3),
        Maneuver(name="Martial Grab", effect="grab", ocv=-1, dcv=-1, dc=2),
        Maneuver(name="Martial Strike", dcv=2, dc=2),
        Maneuver(name="Martial Throw", dcv=1, velocity=True, falls=True),
        Maneuver(name="Nerve Strike", effect="nnd", ocv=-1, dcv=1, dc=4),
        Maneuver(name="Offensive Strike", ocv=-2, dcv=1, dc=4),
        Maneuver(name="Sacrifice Strike", ocv=1, dcv=-2, dc=4),
        Maneuver(name="Sacrifice Throw", ocv=2, dcv=1, falls=True, you_fall=True),
    )
}

_STANDARD = {id(maneuver) for maneuver in (*ATTACKS, BLOCK, DODGE, ROLL_WITH_PUNCH, ESCAPE)}


def is_martial(maneuver: Maneuver) -> bool:
    """A sheet's maneuver is martial even if it has a standard one's name and numbers."""
    return id(maneuver) not in _STANDARD


def word_for(maneuver: Maneuver) -> str:
    return "-".join(maneuver.name.lower().replace(";", " ").replace("@", " ").split())


_OPEN_TO_ALL = {word_for(maneuver): maneuver for maneuver in (*ATTACKS, BLOCK, DODGE, ESCAPE)}
_OTHER_ANSWERS = ("none", "best", "default", "dive", "levels", word_for(ROLL_WITH_PUNCH))


def repertoire(sheet: Sheet) -> Mapping[str, Maneuver]:
    """Every maneuver that a fighter has, by the word that is typed for it."""
    return _with_martial(sheet.maneuvers) if sheet.maneuvers else _OPEN_TO_ALL


@lru_cache(maxsize=256)
def _with_martial(martial: tuple[Maneuver, ...]) -> Mapping[str, Maneuver]:
    known = dict(_OPEN_TO_ALL)
    for maneuver in martial:
        word = word_for(maneuver)
        while word in known or word in _OTHER_ANSWERS:
            word = f"own-{word}"
        known[word] = maneuver
    return known


def uses_weapon(maneuver: Maneuver) -> bool:
    if maneuver.effect == "strike":
        throws = maneuver is THROW or (maneuver.falls and (maneuver.velocity or maneuver.you_fall))
        return maneuver.ranged or not (throws or maneuver is SQUEEZE)
    return maneuver.effect in ("disarm", "block", "dodge")


def is_moving(maneuver: Maneuver) -> bool:
    return maneuver is MOVE_BY or maneuver is MOVE_THROUGH or maneuver is GRAB_BY or maneuver is STRAFE


@lru_cache(maxsize=256)
def summary_of(maneuver: Maneuver) -> str:
    """Its line on a sheet."""
    parts = [f"OCV {maneuver.ocv:+}"] * (maneuver.effect != "dodge") + [f"DCV {maneuver.dcv:+}"]
    if maneuver.effect in ("killing", "nnd"):
        parts.append(f"{maneuver.dc} DC {maneuver.effect}")
    elif maneuver.dc:
        parts.append(f"+{maneuver.dc} DC" if maneuver.effect == "strike" else f"+{5 * maneuver.dc} STR")
    traits = {
        "+v/10 DC": maneuver.velocity,
        "grabs": maneuver.grabs,
        "target falls": maneuver.falls,
        "you fall": maneuver.you_fall,
        "after a Block": maneuver.after_block,
        "ranged": maneuver.ranged,
    }
    return ", ".join(parts + [trait for trait, has in traits.items() if has])
