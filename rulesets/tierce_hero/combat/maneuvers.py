"""The Combat Maneuvers of the rulebook, which of them a fighter has, and which weapons they use."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import lru_cache

from tierce_engine import Choice, Order, fold
from tierce_hero.character.notation import STR_PER_DC
from tierce_hero.character.powers import Power
from tierce_hero.character.sheet import Maneuver, Sheet, Weapon, category_of
from tierce_hero.character.weapons import weapon_category
from tierce_hero.state import Scene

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
COVER = Maneuver(name="Cover", ocv=-2)
SUPPRESSION_FIRE = Maneuver(name="Suppression Fire", ocv=-2, ranged=True)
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

_STANDARD = {id(maneuver) for maneuver in (*ATTACKS, BLOCK, DODGE, ROLL_WITH_PUNCH, ESCAPE, COVER, SUPPRESSION_FIRE)}


def is_martial(maneuver: Maneuver) -> bool:
    """A sheet's maneuver is martial even if it has a standard one's name and numbers."""
    return id(maneuver) not in _STANDARD


def maneuver_key(maneuver: Maneuver) -> str:
    """What is typed to choose it, and saved."""
    return "-".join(maneuver.name.lower().replace(";", " ").replace("@", " ").split())


_OPEN_TO_ALL = {maneuver_key(maneuver): maneuver for maneuver in (*ATTACKS, BLOCK, DODGE, ESCAPE)}
# A martial maneuver's key must differ from the other answers to an attack.
_OTHER_ANSWERS = ("none", "best", "default", "dive", "levels", maneuver_key(ROLL_WITH_PUNCH))


def known_maneuvers(sheet: Sheet) -> Mapping[str, Maneuver]:
    """Every maneuver that a fighter has, by key."""
    return _with_martial(sheet.maneuvers) if sheet.maneuvers else _OPEN_TO_ALL


@lru_cache(maxsize=256)
def _with_martial(martial: tuple[Maneuver, ...]) -> Mapping[str, Maneuver]:
    known = dict(_OPEN_TO_ALL)
    for maneuver in martial:
        key = maneuver_key(maneuver)
        while key in known or key in _OTHER_ANSWERS:
            key = f"own-{key}"
        known[key] = maneuver
    return known


def maneuver_choices(effect: str) -> Callable[[Scene, Order], Iterator[Choice]]:
    """For a form's field: the actor's maneuvers that have this effect."""

    def choices(scene: Scene, order: Order) -> Iterator[Choice]:
        for key, maneuver in known_maneuvers(scene[order.actor].sheet).items():
            if maneuver.effect == effect:
                yield Choice(key, summary_of(maneuver))

    return choices


def maneuver_dc(sheet: Sheet, maneuver: Maneuver) -> int:
    """Its own Damage Classes, and the fighter's Extra DCs if it is martial and hand-to-hand."""
    gets_extra = sheet.extra_dc and is_martial(maneuver) and not maneuver.ranged
    return maneuver.dc + sheet.extra_dc if gets_extra else maneuver.dc


def maneuver_str(sheet: Sheet, maneuver: Maneuver) -> int:
    """The STR that it adds to a Grab, a Disarm, a Shove or an escape."""
    return STR_PER_DC * maneuver_dc(sheet, maneuver)


def covers(bought_for: Collection[str], weapon: Weapon | None, maneuver: Maneuver) -> bool:
    """Whether levels or the like that were bought for these attacks work with this one."""
    if "all" in bought_for:
        return True
    ranged = weapon.ranged if weapon else maneuver.ranged
    names = {"all", "ranged" if ranged else "hth", weapon_category(weapon), category_of(maneuver.name)}
    if weapon:
        names.add(category_of(weapon.name))
    if is_martial(maneuver):
        names.add("martial")
    return any(category_of(name) in names for name in bought_for)


def has_weapon_element(sheet: Sheet, weapon: Weapon) -> bool:
    return covers(sheet.weapon_elements, weapon, STRIKE)


def weapon_used(sheet: Sheet, weapon: Weapon | None, maneuver: Maneuver) -> Weapon | None:
    """The weapon in hand, unless this maneuver is done barehanded."""
    if isinstance(weapon, Power) and weapon.effect.kind == "telekinesis" and maneuver is GRAB:
        return weapon
    if weapon is None or not _can_use_weapon(maneuver):
        return None
    if is_martial(maneuver) and not maneuver.ranged:
        return weapon if not weapon.ranged and has_weapon_element(sheet, weapon) else None
    return weapon


def _can_use_weapon(maneuver: Maneuver) -> bool:
    if maneuver.effect != "strike":
        return maneuver.effect in ("disarm", "block", "dodge")
    is_martial_throw = maneuver.falls and (maneuver.velocity or maneuver.you_fall)
    return maneuver.ranged or not (is_martial_throw or follows_grab(maneuver))


def follows_grab(maneuver: Maneuver) -> bool:
    """Whether it is done to someone who is already held, and so needs no Attack Roll."""
    return maneuver is SQUEEZE or maneuver is THROW


def is_moving(maneuver: Maneuver) -> bool:
    """Whether the maneuver includes a move, of up to a Full Move."""
    return (
        maneuver.full_move
        or maneuver is MOVE_BY
        or maneuver is MOVE_THROUGH
        or maneuver is GRAB_BY
        or maneuver is STRAFE
    )


@lru_cache(maxsize=256)
def summary_of(maneuver: Maneuver) -> str:
    """Its line on a sheet."""
    parts = [] if maneuver.effect == "dodge" else [f"OCV {maneuver.ocv:+}"]
    parts.append(f"DCV {maneuver.dcv:+}")
    if maneuver.effect in ("killing", "nnd", "flash"):
        parts.append(f"{maneuver.dc} DC {maneuver.effect}")
    elif maneuver.dc:
        parts.append(f"+{maneuver.dc} DC" if maneuver.effect == "strike" else f"+{STR_PER_DC * maneuver.dc} STR")
    traits = {
        "+v/10 DC": maneuver.velocity,
        "grabs": maneuver.grabs,
        "target falls": maneuver.falls,
        "you fall": maneuver.you_fall,
        "after a Block": maneuver.after_block,
        "ranged": maneuver.ranged,
        "Full Move": maneuver.full_move,
    }
    return ", ".join(parts + [trait for trait, has in traits.items() if has])
