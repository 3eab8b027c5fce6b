"""Adding damage: an attack's base dice, and the Damage Classes that STR, maneuvers, velocity and levels add."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from tierce_engine import Modifier, Value
from tierce_hero.character.notation import POINTS_PER_DC, STR_PER_DC, Damage, str_damage
from tierce_hero.character.powers import DamageTalent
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
    advantages: float = 0  # those that thinned them

    def __str__(self) -> str:
        terms = [f"{label} {classes:+} DC" for label, classes in self.added if classes]
        if self.advantages:
            terms.append(f"thinned by +{self.advantages:g} of Advantages")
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
    name, base, strength = _base_damage(sheet, options, attack)
    str_dc = strength // STR_PER_DC
    from_str, from_velocity = str_dc - str_minimum_penalty(sheet, weapon), _added_by_velocity(attack)
    added = [
        ("STR", from_str),
        (maneuver.name, _added_by_maneuver(sheet, options, attack, base)),
        ("velocity", from_velocity),
        ("levels", levels_in_use(attacker, weapon, maneuver).dc),
        ("GM", attack.added_dc),
        ("Pushed", attack.pushed // POINTS_PER_DC),
    ]
    if sheet.damage_talents:
        added += [(one.name, one.dc) for one in sheet.damage_talents if _talent_applies(one, attack, base)]
    added += [(modifier.label, modifier.add) for modifier in from_gm]
    classes = sum([more for _, more in added])

    # A Hand-To-Hand Attack adds its dice to all of STR's, and so keeps STR's half die.
    half_die = _is_hand_attack(weapon) and str_damage(strength).half

    # Advantages thin every added DC in the 6th edition. In the 5th, maneuvers and levels ignore them.
    thinned = classes if options.edition == 6 else from_str + from_velocity
    advantages = _advantages(weapon, options) if weapon and thinned > 0 else 0
    spare_points = 0
    if advantages:
        kept, spare_points = divmod(_points_bought(thinned, advantages), POINTS_PER_DC)
        classes, half_die = classes - thinned + kept, False
        from_velocity = _points_bought(from_velocity, advantages) // POINTS_PER_DC

    if options.caps_damage and (weapon or base.kind == "killing"):
        most = _most_added(base, str_dc if _is_hand_attack(weapon) else 0)
        if options.edition == 5:
            most += from_velocity  # which is outside the cap
        if classes >= most:
            added.append(("cap", most - classes))
            classes, half_die, spare_points = most, False, 0

    damage = base.plus(classes, half_die).plus_points(spare_points)
    if maneuver is maneuvers.CLUB_WEAPON:
        damage = Damage(dice=damage.classes, kind="normal")
    return AttackDamage(damage=damage, base=f"{name} {base.amount}", added=tuple(added), advantages=advantages)


def _talent_applies(talent: DamageTalent, attack: "Attack", base: Damage) -> bool:
    """Deadly Blow or Weapon Master."""
    if (talent.when and not attack.deadly) or talent.only not in ("any", base.kind):
        return False
    is_damage = not attack.power or attack.power.effect.kind in ("normal", "killing")
    return is_damage and maneuvers.covers(talent.attacks, attack.weapon, attack.maneuver)


def _is_hand_attack(weapon: Weapon | None) -> bool:
    return weapon is not None and weapon.damage.kind == "normal" and adds_str(weapon) and not weapon.str_min


def _base_damage(sheet: Sheet, options: Options, attack: "Attack") -> tuple[str, Damage, int]:
    """What does the damage, its dice, and the STR that is still to be added to them."""
    weapon, maneuver = attack.weapon, attack.maneuver
    str_minimum = weapon.str_min if weapon else 0
    strength = max(0, sheet.str - str_minimum)
    if maneuver is maneuvers.MOVE_BY:
        strength = divide(strength, 2, half_up=True)
        if weapon and _is_hand_attack(weapon):
            return f"half of {weapon.name}", weapon.damage.halved(), strength
    if weapon:
        return weapon.name, weapon.damage, strength if adds_str(weapon) else 0
    if maneuver.effect == "killing":
        # In the 5th edition Extra DCs, halved, are part of the base, and so raise the cap.
        extra = (maneuver_dc(sheet, maneuver) - maneuver.dc) // 2 if options.edition == 5 else 0
        return maneuver.name, Damage(0, kind="killing").plus(maneuver.dc + extra), strength
    if maneuver.effect == "nnd":
        return maneuver.name, Damage(0, kind="nnd").plus(maneuver.dc), 0
    return "STR", str_damage(strength), 0


def _added_by_maneuver(sheet: Sheet, options: Options, attack: "Attack", base: Damage) -> int:
    classes = maneuver_dc(sheet, attack.maneuver)
    is_base_damage = attack.weapon is None and attack.maneuver.effect != "strike"  # a Killing or NND maneuver's DCs
    if options.edition == 5 and base.kind == "killing":
        return 0 if is_base_damage else classes // 2
    return classes - attack.maneuver.dc if is_base_damage else classes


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


def _points_bought(classes: int, advantages: float) -> int:
    """An added DC is 5 Active Points, which must pay for the Advantages too. Hundredths keep it to whole numbers."""
    return 100 * POINTS_PER_DC * classes // (100 + round(100 * advantages))


def _most_added(base: Damage, str_dc: int) -> int:
    """Damage may at most be doubled: the base's, or STR's if that counts as a base and is greater."""
    most_in_all = 2 * max(base.classes, str_dc)
    return most_in_all - base.classes
