"""A power's dice: what is rolled, Standard Effect, and what is left of one roll for each victim of an area."""

from tierce_engine import Roll, Rolled, Steps, Throw, changed
from tierce_hero.character.notation import Damage
from tierce_hero.character.power_notation import KINDS
from tierce_hero.character.powers import Power
from tierce_hero.combat.attack.damage_classes import AttackDamage, attack_damage
from tierce_hero.combat.attack.to_hit import Attack
from tierce_hero.combat.injury.dice import DamageDice, roll_damage_dice, standard_effect
from tierce_hero.rounding import divide
from tierce_hero.state import Scene

DAMAGING_KINDS = ("normal", "killing", "nnd", "mental", "telekinesis")
_MOST_POINTS_FOR_ONE_DC = 6  # a die that costs more is two Damage Classes


def power_damage(scene: Scene, attack: Attack, power: Power) -> AttackDamage | None:
    """Its dice, with all added Damage Classes. They are of the kind "normal" if their BODY is counted."""
    effect = power.effect
    if not (effect.damage.dice or effect.damage.half or effect.damage.pips or effect.kind in DAMAGING_KINDS):
        return None
    if effect.kind in ("normal", "killing", "telekinesis"):
        return attack_damage(scene, attack)
    priced_as = changed(effect.damage, kind="nnd" if classes_per_die(power) == 2 else "normal")
    added = attack_damage(scene, attack._replace(weapon=changed(power, effect=changed(effect, damage=priced_as))))
    is_simplified_healing = effect.kind == "healing" and not effect.subjects
    kind = "normal" if power.does_body or is_simplified_healing else effect.damage.kind
    return added and added._replace(damage=changed(added.damage, kind=kind))


def classes_per_die(power: Power) -> int:
    return 1 if KINDS[power.effect.kind].points <= _MOST_POINTS_FOR_ONE_DC else 2


def effect_roll(by: str, dice: DamageDice) -> Roll:
    return Roll(by, "damage", "rolls the effect", dice)


def roll_effect(scene: Scene, by: str, power: Power, dice: DamageDice) -> Steps[Rolled]:
    request = effect_roll(by, dice)
    if power.standard_effect or not dice.sides:
        rolled = Rolled(request, standard_effect(dice))
    else:
        rolled = yield from roll_damage_dice(request)
    scene.say_roll(power.name, rolled, cover="")
    return rolled


def with_fewer_classes(power: Power, damage: Damage, throw: Throw, classes: int) -> Throw:
    """The highest dice go first. If only a total was typed, it falls in proportion."""
    if classes <= 0:
        return throw
    if damage.kind == "killing":
        left = damage.plus(-classes)
    else:
        priced_as = changed(damage, kind="nnd" if classes_per_die(power) == 2 else "normal")
        left = changed(priced_as.plus(-classes), kind=damage.kind)
    if not (left.dice or left.half or left.classes):
        return Throw(0, second=None if throw.second is None else 0)
    if throw.faces:
        dice = DamageDice(left)
        return dice.count(tuple(sorted(throw.faces))[: len(dice.sides)], None)
    after, before = (6 * one.dice + 3 * one.half + one.pips for one in (left, damage))
    second = None if throw.second is None else divide(throw.second * after, before, half_up=False)
    return Throw(divide(throw.total * after, before, half_up=False), second=second)
