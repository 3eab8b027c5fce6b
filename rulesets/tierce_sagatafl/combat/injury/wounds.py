"""Which Wound a blow gives. Death at 6 times Hardiness is published (wiki: Temp Feint); the rest is house rules."""

from typing import NamedTuple

from tierce_sagatafl.options import Options, Thresholds
from tierce_sagatafl.state import Fighter


class Wound(NamedTuple):
    """What one blow does."""

    text: str  # follows the victim's name
    points: int = 0
    fatal: bool = False


def minor_wound(options: Options) -> Wound:
    return Wound("takes a Minor Wound", options.minor_wound)


def wound_from(options: Options, damage: int, hardiness: int, *, cutting: bool, cleave: int) -> Wound:
    """Judge one blow alone, by the highest threshold that it reaches."""
    thresholds, multiple = options.thresholds, damage // hardiness
    if multiple >= thresholds.kill:
        slaying = _spectacular_slaying(thresholds, multiple, cleave) if cutting else None
        return Wound(slaying or "is killed outright", options.out_at, fatal=True)
    if multiple >= thresholds.incapacitating:
        return Wound("takes an Incapacitating Wound", options.out_at)
    if multiple >= thresholds.major:
        return Wound("takes a Major Wound", options.major_wound)
    if multiple >= thresholds.minor:
        return minor_wound(options)
    return Wound("is only scratched" if damage else "is unharmed")


def _spectacular_slaying(thresholds: Thresholds, multiple: int, cleave: int) -> str | None:
    """The highest that a killing cut reaches. Set Up Cleave lowers these thresholds by `cleave`, and no others."""
    slayings = (
        (thresholds.beheading, "is beheaded"),
        (thresholds.skull_cleave, "dies with a cloven skull"),
        (thresholds.horizontal_cleave, "is cut in two at the waist"),
        (thresholds.vertical_cleave, "is cloven from head to foot"),
    )
    reached = [(threshold, text) for threshold, text in slayings if multiple >= threshold - cleave]
    return max(reached)[1] if reached else None


def apparent_wounds(fighter: Fighter, options: Options) -> tuple[str, int]:
    """How onlookers would describe a fighter, and the fewest wound points that this could mean."""
    status = fighter.status
    if status.state != "fighting":
        return status.state, options.out_at
    half = max(1, options.out_at // 2)
    return ("badly hurt", half) if status.wounds >= half else ("hurt", 1) if status.wounds else ("unhurt", 0)
