"""The numbers that an effect can change, and what follows from each (B421)."""

import math
from collections.abc import Mapping
from typing import Any

from tierce_engine import Modifier, changed, keys_of
from tierce_gurps.character.notation import Armour, Damage
from tierce_gurps.character.sheet import Sheet, Weapon
from tierce_gurps.character.strength import strength_damage

ROLLED_NUMBERS = {
    "dx": ("DX",),
    "iq": ("IQ", "Will", "Per"),
    "ht": ("HT",),
    "will": ("Will",),
    "per": ("Per",),
    "dodge": ("dodge",),
    "db": ("defence",),
}
"""These become modifiers to the rolls with these tags, so that each shows under its effect's name.

A change to DX or IQ thus moves every skill that is based on it, but not Basic Speed or an active defence.
"""

SHEET_NUMBERS = ("dr", "st", *ROLLED_NUMBERS, "move", "speed", "hp", "fp")


def as_modifiers(changes: Mapping[str, int]) -> list[Modifier]:
    return [Modifier("", amount, to=ROLLED_NUMBERS[name]) for name, amount in changes.items() if name in ROLLED_NUMBERS]


def sheet_with(sheet: Sheet, changes: Mapping[str, int]) -> Sheet:
    """Each number stays within what a sheet allows. ST leaves HP alone, and Speed moves Dodge and Move."""
    derived, keys = sheet.derived, keys_of(Sheet)
    amounts = {name: changes.get(name, 0) for name in SHEET_NUMBERS}
    values: dict[str, Any] = {}

    def add(name: str, number: float, amount: int) -> None:
        values[name] = type(number)(keys[name].nearest(number + amount))

    if amounts["dr"]:
        values["dr"] = _dr_with(sheet.dr, amounts["dr"])
    if amounts["st"]:
        add("st", sheet.st, amounts["st"])
        values |= _damage_at(sheet, values["st"])
    if amounts["st"] or amounts["hp"]:
        add("hp", derived.hp, amounts["hp"])
    if amounts["fp"] and derived.fp:
        add("fp", derived.fp, max(amounts["fp"], 1 - derived.fp))  # 0 would mean that he never tires
    faster = 0
    if amounts["speed"]:
        add("speed", float(derived.speed), amounts["speed"])
        faster = math.floor(values["speed"]) - math.floor(derived.speed)
        add("dodge", derived.dodge, faster)
    if faster or amounts["move"]:
        add("move", derived.move, faster + amounts["move"])
    return changed(sheet, **values) if values else sheet


def _dr_with(dr: int | Armour | Mapping[str, int | Armour], amount: int) -> Any:
    if isinstance(dr, Mapping):
        return {part: _dr_with(armour, amount) for part, armour in {"all": 0, **dr}.items()}
    if isinstance(dr, int):
        return max(0, dr + amount)
    return dr.plus(amount)


def _damage_at(sheet: Sheet, st: int) -> dict[str, Any]:
    """Damage that the sheet gives as plain dice moves by as much as that of ST does."""
    before, after = strength_damage(sheet.st), strength_damage(st)

    def moved(damage: Damage, base: str) -> Damage:
        (old_dice, old_adds), (new_dice, new_adds) = before[base == "sw"], after[base == "sw"]
        return changed(damage, dice=max(1, damage.dice + new_dice - old_dice), adds=damage.adds + new_adds - old_adds)

    modes = [mode for weapon in sheet.derived.weapons.values() for mode in weapon.modes if mode.st_based]
    bases = {id(mode.entry): mode.damage_base for mode in modes}

    def weapon_at(entry: Weapon) -> Weapon:
        if id(entry) not in bases:
            return entry
        damage = (one if one.base or not one.dice else moved(one, bases[id(entry)]) for one in entry.damage)
        return changed(entry, damage=tuple(damage))

    written = {"thrust": (sheet.thrust, "thr"), "swing": (sheet.swing, "sw")}
    values = {name: moved(Damage.read(text), base).amount for name, (text, base) in written.items() if text}
    return {**values, "weapons": tuple(map(weapon_at, sheet.weapons))}
