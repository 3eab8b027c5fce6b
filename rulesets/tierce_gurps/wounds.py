"""From basic damage to injury: armour, wounding modifiers and crippling. Nothing here changes the fight."""

import math
from fractions import Fraction
from typing import NamedTuple

from tierce_gurps.figures import Figures
from tierce_gurps.notation import IGNORES_ARMOUR
from tierce_gurps.tables import CRIPPLED_OVER, HEAD, LOCATIONS, PIERCING, POINTED, TORSO, Location

Factor = Fraction | int
WOUNDING: dict[str, Factor] = {"pi-": Fraction(1, 2), "cut": Fraction(3, 2), "pi+": Fraction(3, 2), "imp": 2, "pi++": 2}
_UNLIVING = {"imp": 1, "pi++": 1, "pi+": 2, "pi": 3, "pi-": 5}  # divisors
_HOMOGENOUS = {"imp": 2, "pi++": 2, "pi+": 3, "pi": 5, "pi-": 10}


class Critical(NamedTuple):
    """A row of a critical hit table."""

    words: str = "nothing more"
    times: int = 1
    maximum: bool = False
    armour: str = ""  # "none", or halved and rounded "down" or "up"
    major: bool = False
    effect: str = ""


ORDINARY = Critical()


class Hit(NamedTuple):
    """Basic damage that has arrived. With `direct`, it is injury that no armour or multiplier touches."""

    basic: int
    type: str
    location: Location = TORSO
    divisor: float = 1.0
    critical: Critical = ORDINARY
    direct: bool = False
    by: str = ""


class Wound(NamedTuple):
    location: Location
    injury: int
    workings: str
    penetrated: bool = True
    cripples: bool = False
    destroys: bool = False


def true_location(figures: Figures, location: Location) -> Location:
    """Where a hit lands on a body that lacks some parts."""
    part = location.part
    if (part in HEAD and figures.has("nohead")) or (part == "neck" and figures.has("noneck")):
        return TORSO
    if (part in ("skull", "eye") and figures.has("nobrain")) or (part == "eye" and figures.has("noeyes")):
        return LOCATIONS["face"]
    return TORSO if part in ("vitals", "groin") and figures.has("novitals") else location


def multiplier(figures: Figures, kind: str, part: str) -> Factor:
    if figures.has("homogenous"):
        return Fraction(1, _HOMOGENOUS[kind]) if kind in POINTED else WOUNDING.get(kind, 1)
    if part in ("skull", "eye") and kind not in ("tox", "fat"):
        return 4
    if part == "vitals" and (kind in POINTED or kind == "burn"):
        return 3 if kind in POINTED else 2
    if kind in POINTED and figures.has("unliving"):
        return Fraction(1, _UNLIVING[kind])
    if part == "neck" and kind == "cut":
        return 2
    if (part, kind) in (("neck", "cr"), ("neck", "cor"), ("face", "cor")):
        return Fraction(3, 2)
    return 1 if part in CRIPPLED_OVER and kind in ("imp", "pi+", "pi++") else WOUNDING.get(kind, 1)


def effective_dr(figures: Figures, hit: Hit, part: str) -> int:
    dr = figures.armour(part).versus(hit.type) + 2 * (part == "skull")
    if hit.divisor == IGNORES_ARMOUR or hit.critical.armour == "none":
        return 0
    if hit.divisor != 1:
        dr = math.floor(dr / Fraction(str(hit.divisor))) or int(hit.divisor < 1)
    return {"down": dr // 2, "up": -(-dr // 2)}.get(hit.critical.armour, dr)


def wound_from(figures: Figures, hit: Hit) -> Wound:
    location = true_location(figures, hit.location)
    if hit.direct:
        return _crippling(figures, hit, Wound(location, hit.basic, "", hit.basic > 0))
    # Armour is where it is worn, whatever lies under it; only the bone goes with the brain.
    worn = hit.location.part if location.part != "face" else "face"
    dr, workings = effective_dr(figures, hit, worn), f"{hit.basic} {hit.type}"
    if dr:
        workings += f" - DR {dr}"
    if hit.basic <= dr:
        blunt = figures.armour(worn).flexible and (hit.type in ("cr", "cut") or hit.type in POINTED)
        trauma = hit.basic // (5 if hit.type == "cr" else 10) if blunt else 0
        return _crippling(figures, hit, Wound(location, trauma, workings + ", blunt trauma" * bool(trauma), False))
    factor = multiplier(figures, hit.type, location.part)
    injury = max(1, int((hit.basic - dr) * factor))
    if factor != 1:
        workings += f", ×{float(factor):g}" if factor >= 1 else f", ×{factor}"
    if figures.has("diffuse") and injury > (most := 1 if hit.type == "imp" or hit.type in PIERCING else 2):
        injury, workings = most, f"{workings}, diffuse"
    return _crippling(figures, hit, Wound(location, injury, workings))


def _crippling(figures: Figures, hit: Hit, wound: Wound) -> Wound:
    part = wound.location.part
    if figures.has("diffuse") or hit.type == "fat":
        return wound
    if part == "eye":
        return wound._replace(cripples=10 * wound.injury > figures.hp)
    if part not in CRIPPLED_OVER or wound.injury < (least := figures.hp // CRIPPLED_OVER[part] + 1):
        return wound
    workings = f"{wound.workings or wound.injury}, capped" if wound.injury > least else wound.workings
    return wound._replace(injury=least, workings=workings, cripples=True, destroys=wound.injury >= 2 * least)


def shock_from(figures: Figures, injury: int) -> int:
    """Before the cap, and before High or Low Pain Threshold."""
    return injury // max(1, figures.hp // 10)


def knockback_from(st: int, hit: Hit, wound: Wound) -> int:
    pushes = hit.type == "cr" or (hit.type == "cut" and not wound.penetrated)
    return hit.basic // max(1, st - 2) if pushes and not hit.direct else 0
