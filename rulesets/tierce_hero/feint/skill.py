"""The Feint skill: who has it, with which weapons, how long it takes and what it costs in points."""

from collections.abc import Iterable
from typing import NamedTuple

from tierce_hero.character.characteristics import characteristic_roll
from tierce_hero.character.sheet import Sheet, Weapon
from tierce_hero.character.weapons import weapon_category
from tierce_hero.combat.rolls import FAMILIARITY, PROFICIENCY
from tierce_hero.options import Options
from tierce_hero.rounding import divide
from tierce_hero.state import Fighter, Scene
from tierce_hero.turns.phases import FULL_PHASE, HALF_PHASE

_FLAT_ROLL_COSTS = {FAMILIARITY: 1, PROFICIENCY: 2}


class Feint(NamedTuple):
    """One declared Feint, with the two fighters as they were when it was declared."""

    feinter: Fighter
    target: Fighter
    weapon: Weapon | None


def can_feint(scene: Scene, fighter: Fighter) -> bool:
    return bool(fighter.sheet.feint_levels if scene.options.feint == "levels" else fighter.sheet.feints)


def feint_halves(options: Options) -> int:
    return FULL_PHASE if options.feint == "complementary" and options.feint_full_phase else HALF_PHASE


def feint_skill(sheet: Sheet, options: Options, weapon: Weapon | None) -> str:
    """The name of the best Feint skill that works with a weapon, or nothing."""
    usable: Iterable[str] = sheet.feints.values()
    if options.feint_categories:  # a Feint with no category covers them all
        usable = [name for category, name in sheet.feints.items() if category in ("", weapon_category(weapon))]
    return max(usable, key=sheet.skills.__getitem__, default="")


def feint_weapon_barred(scene: Scene, fighter: Fighter, weapon: Weapon | None) -> str:
    """Why a fighter cannot feint with this weapon, or nothing."""
    options, sheet = scene.options, fighter.sheet
    if weapon and weapon.ranged and not options.feint_ranged:
        return "Feint works only hand to hand, unless you set feint_ranged=yes"
    if options.feint != "levels" and sheet.feints and not feint_skill(sheet, options, weapon):
        return f"{fighter} has only {' and '.join(sheet.feints.values())}"
    return ""


def feint_point_cost(sheet: Sheet, skill_roll: int) -> int | None:
    """3 points, and 2 for each +1. None for a roll that cannot be bought with this DEX."""
    pluses = skill_roll - characteristic_roll(sheet.dex)
    return 3 + 2 * pluses if pluses >= 0 else _FLAT_ROLL_COSTS.get(skill_roll)


def limited_levels_cost(count: int) -> int:
    """8-point levels, with a required DEX Roll (-½) and Extra Time (-¼): Active Points divided by 1¾."""
    active_points = 8 * count
    return divide(active_points * 4, 7, half_up=False)
