"""Weapons: their categories, what STR does with them, and the common ones, with common armour."""

import math
from typing import Any

from tierce_hero.character.sheet import Sheet, Weapon, category_of

UNARMED = "unarmed"  # typed in place of a weapon's name
STRENGTH = "STR"  # the name of the power that has a fighter's Advantages on STR


def weapon_category(weapon: Weapon | None) -> str:
    return category_of(weapon.category or weapon.name) if weapon else "barehanded"


def adds_str(weapon: Weapon) -> bool:
    if weapon.adds_str is not None:
        return weapon.adds_str
    return not (weapon.ranged or weapon.damage.kind == "nnd")


def str_minimum_penalty(sheet: Sheet, weapon: Weapon | None) -> int:
    """The OCV, and the DCs, lost for being under a STR Minimum: 1 for each 5 STR or part of 5."""
    if not (weapon and weapon.str_min) or sheet.str >= weapon.str_min:
        return 0
    return math.ceil((weapon.str_min - sheet.str) / 5)


def _weapon(name: str, damage: str, str_min: int, category: str, **more: Any) -> dict[str, Any]:
    return {"name": name, "damage": damage, "str_min": str_min, "category": category, **more}


WEAPONS = (
    _weapon("Knife", "½d6 killing", 4, "Blades"),
    _weapon("Dagger", "1d6-1 killing", 6, "Blades"),
    _weapon("Shortsword", "1d6 killing", 10, "Blades"),
    _weapon("Rapier", "1d6 killing", 10, "Blades", ocv=1),
    _weapon("Sabre", "1d6+1 killing", 11, "Blades"),
    _weapon("Sword", "1d6+1 killing", 12, "Blades"),
    _weapon("Broadsword", "1d6+1 killing", 12, "Blades"),
    _weapon("Longsword", "1d6+1 killing", 12, "Blades"),
    _weapon("Bastard Sword", "1½d6 killing", 13, "Blades"),
    _weapon("Greatsword", "2d6 killing", 17, "Blades", ocv=1),
    _weapon("Hand Axe", "1d6 killing", 6, "Axes"),
    _weapon("Axe", "1d6+1 killing", 10, "Axes"),
    _weapon("Battle Axe", "2d6 killing", 13, "Axes"),
    _weapon("Great Axe", "2d6+1 killing", 16, "Axes"),
    _weapon("Mace", "1d6+1 killing", 10, "Maces"),
    _weapon("War Hammer", "1d6+1 killing", 13, "Maces", stun_multiplier=1),
    _weapon("Flail", "1d6 killing", 10, "Flails"),
    _weapon("Spear", "1½d6 killing", 12, "Polearms"),
    _weapon("Halberd", "2d6+1 killing", 18, "Polearms", ocv=-1),
    _weapon("Club", "4d6 normal", 10, "Clubs"),
    _weapon("Great Club", "6d6 normal", 15, "Clubs"),
    _weapon("Quarterstaff", "4d6 normal", 10, "Staffs", ocv=1),
    _weapon("Sling", "1d6+1 killing", 8, "Slings", ranged=True),
    _weapon("Javelin", "1d6+1 killing", 8, "Thrown", ranged=True, adds_str=True),
    _weapon("Shortbow", "1d6 killing", 9, "Bows", ranged=True),
    _weapon("Bow", "1d6+1 killing", 10, "Bows", ranged=True),
    _weapon("Longbow", "1½d6 killing", 12, "Bows", ranged=True, range_mod=1),
    _weapon("Crossbow", "1½d6 killing", 12, "Crossbows", ranged=True),
    _weapon("Pistol", "1d6+1 killing", 9, "Small Arms", ranged=True),
    _weapon("Rifle", "2d6 killing", 12, "Small Arms", ranged=True, range_mod=2),
)

ARMOUR = {"none": 0, "cloth": 1, "leather": 3, "brigandine": 4, "scale": 5, "chain": 6, "mail": 6, "plate": 8}
