"""Adding damage: an attack's base dice, and the Damage Classes that STR, maneuvers, velocity and levels add."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from tierce_engine import Modifier, Value
from tierce_hero.character.notation import STR_PER_DC, Damage, str_damage
from tierce_hero.character.sheet import Sheet, Weapon
from tierce_hero.character.weapons import adds_str, str_minimum_penalty
from tierce_hero.combat import maneuvers
from tierce_hero.combat.levels import levels_in_use
from tierce_hero.combat.maneuvers import maneuver_dc
from tierce_hero.options import Options
from tierce_hero.rounding import divide
from tierce_hero.state import Fighter, Scene

if TYPE_CHECKING:
    from tierce_hero.combat.attack.to_hit import Attack

_ARMOUR_PIERCING_ADVANTAGE = {6: 0.25, 5: 0.5}  # by edition


class AttackDamage(NamedTuple):
    """An attack's dice, and how they come about."""

    damage: Damage
    base: str
    added: tuple[tuple[str, int], ...]  # Damage Classes, each with its label

    def __str__(self) -> str:
        terms = [f"{label} {classes:+} DC" for label, classes in self.added if classes]
        return f"{self.damage} ({', '.join((self.base, *terms))})" if terms else str(self.damage)


def gm_damage_classes(scene: Scene, attack: "Attack") -> Value | None:
    """Those that the game master adds with `mod`."""
    if not scene.in_force:
        return None
    return scene.value(attack.attacker, "DC", 0, tags=("damage",), against=attack.target)


def attack_damage(scene: Scene, attack: "Attack") -> AttackDamage | None:
    """An attack's damage as the fight now stands."""
    from_gm = gm_damage_classes(scene, attack)
    return add_up_damage(scene[attack.attacker], scene.options, attack, from_gm.modifiers if from_gm else ())


def add_up_damage(
    attacker: Fighter, options: Options, attack: "Attack", from_gm: Sequence[Modifier] = ()
) -> AttackDamage | None:
    """The damage that an attack rolls, or None if its maneuver does none."""
    sheet, weapon, maneuver = attacker.sheet, attack.weapon, attack.maneuver
    if maneuver.effect not in ("strike", "killing", "nnd"):
        return None
    name, base, strength = _base_damage(sheet, attack)
    str_dc = strength // STR_PER_DC
    added = [
        ("STR", str_dc - str_minimum_penalty(sheet, weapon)),
        (maneuver.name, _added_by_maneuver(sheet, options, attack, base)),
        ("velocity", _added_by_velocity(attack)),
        ("levels", levels_in_use(attacker, weapon, maneuver).dc),
        ("GM", attack.added_dc),
    ]
    added += [(modifier.label, modifier.add) for modifier in from_gm]
    classes = sum([more for _, more in added])

    # A Hand-To-Hand Attack adds its dice to all of STR's, and so keeps STR's half die.
    is_hand_attack = weapon is not None and base.kind == "normal" and not weapon.str_min
    half_die = is_hand_attack and str_damage(strength).half

    if weapon and classes > 0 and (advantages := _advantages(weapon, options)):
        prorated = _prorate(classes, advantages)
        added.append(("Advantages", prorated - classes))
        classes, half_die = prorated, False

    if options.caps_damage and (weapon or base.kind == "killing"):
        most = _most_added(base, str_dc if is_hand_attack else 0)
        if classes > most or (classes == most and half_die):
            added.append(("cap", most - classes))
            classes, half_die = most, False

    damage = base.plus(classes, half_die)
    if maneuver is maneuvers.CLUB_WEAPON:
        damage = Damage(dice=damage.classes, kind="normal")
    return AttackDamage(damage=damage, base=f"{name} {base.amount}", added=tuple(added))


def _base_damage(sheet: Sheet, attack: "Attack") -> tuple[str, Damage, int]:
    """What does the damage, its dice, and the STR that is still to be added to them."""
    weapon, maneuver = attack.weapon, attack.maneuver
    str_minimum = weapon.str_min if weapon else 0
    strength = max(0, sheet.str - str_minimum)
    if maneuver is maneuvers.MOVE_BY:
        strength = divide(strength, 2, half_up=True)
    if weapon:
        return weapon.name, weapon.damage, strength if adds_str(weapon) else 0
    if maneuver.effect == "killing":
        return maneuver.name, Damage(0, kind="killing").plus(maneuver.dc), strength
    if maneuver.effect == "nnd":
        return maneuver.name, Damage(0, kind="nnd").plus(maneuver.dc), 0
    return "STR", str_damage(strength), 0


def _added_by_maneuver(sheet: Sheet, options: Options, attack: "Attack", base: Damage) -> int:
    classes = maneuver_dc(sheet, attack.maneuver)
    if attack.weapon is None and attack.maneuver.effect != "strike":
        classes -= attack.maneuver.dc  # a Killing or NND maneuver's own DCs are the base damage
    if options.edition == 5 and base.kind == "killing":
        return divide(classes, 2, half_up=True)
    return classes


def _added_by_velocity(attack: "Attack") -> int:
    """The 5th edition's v/3 and v/5 are in inches, and so come to the same."""
    if attack.maneuver is maneuvers.MOVE_THROUGH:
        return divide(attack.velocity, 6, half_up=True)
    if attack.maneuver.velocity:
        return divide(attack.velocity, 10, half_up=True)
    return 0


def _advantages(weapon: Weapon, options: Options) -> float:
    """The total value of a weapon's Advantages that bear on damage."""
    if weapon.advantages is not None:
        return weapon.advantages
    return _ARMOUR_PIERCING_ADVANTAGE[options.edition] if weapon.armour_piercing else 0


def _prorate(classes: int, advantages: float) -> int:
    """Added DCs are divided by 1 + the Advantages. It is done in hundredths, to keep to whole numbers."""
    return divide(100 * classes, 100 + round(100 * advantages), half_up=True)


def _most_added(base: Damage, str_dc: int) -> int:
    """Damage may at most be doubled: the base's, or STR's if that counts as a base and is greater."""
    most_in_all = 2 * max(base.classes, str_dc)
    return most_in_all - base.classes
