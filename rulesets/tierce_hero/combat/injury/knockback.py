"""Knockback and Knockdown, which share one roll."""

from tierce_engine import MOST_DICE, Roll, Steps, Sum, roll
from tierce_hero.character.notation import Damage
from tierce_hero.combat.attack.haymaker import spoil_haymaker
from tierce_hero.combat.attack.to_hit import Attack
from tierce_hero.combat.conditions import fall_prone
from tierce_hero.combat.injury.apply import apply_injury
from tierce_hero.combat.injury.damage import RawDamage, after_defences
from tierce_hero.combat.injury.dice import DamageDice, normal_body, roll_damage_dice
from tierce_hero.combat.injury.harmless import is_stopped
from tierce_hero.combat.maneuvers import follows_grab, is_martial
from tierce_hero.combat.movement import push_away
from tierce_hero.options import Options
from tierce_hero.state import Fighter, Scene

_BASE_DICE = 2
_DICE_FOR_FOOTING = {"ground": 0, "air": -1, "water": 1, "clinging": 1}
_METRES_PER_BODY = 2
_METRES_PER_LANDING_DIE = 4  # on open ground


def does_knockback(options: Options, attack: Attack) -> bool:
    """Whether an attack's damage calls for the roll. It does not if the target is held, or falls anyway."""
    if not options.rolls_knockback or (attack.weapon and not attack.weapon.knockback):
        return False
    return not (follows_grab(attack.maneuver) or attack.maneuver.falls)


def knock_back(scene: Scene, attack: Attack, raw: RawDamage) -> Steps[bool]:
    """Returns whether the target is off his feet. The BODY counts as rolled, before defences."""
    victim, knockdown_only = scene[attack.target], not scene.options.knockback
    if raw.body <= 0:
        return False
    if knockdown_only and victim.status.prone:
        return True

    body_left, dice_shown = raw.body, "no dice"
    if (number := _number_of_dice(victim, attack, raw)) > 0:
        request = Roll(attack.attacker, "knockback", "rolls for Knockback", Sum(number))
        rolled = yield from roll(request._replace(moot=lambda knows: raw.body < number))  # even all 1s leave none
        body_left, dice_shown = raw.body - rolled.total, str(rolled)
    resistance = victim.sheet.knockback_resistance
    metres = _METRES_PER_BODY * body_left - resistance
    # Exactly 0 knocks the target down, unless it is Knockback Resistance that has brought it to 0.
    falls = metres > 0 or (metres == 0 and not resistance)

    name = "Knockdown" if knockdown_only else "Knockback"
    result = "" if falls else ", none"
    scene.say(f"{name}: {raw.body} BODY less {dice_shown}{result}.", known_to=scene.side_of(attack.attacker))
    if not falls:
        return False
    if knockdown_only or metres == 0:
        fall_prone(scene, victim.id)
    else:
        _throw_back(scene, attack, metres)
        yield from _land(scene, attack, metres)
    return True


def _number_of_dice(victim: Fighter, attack: Attack, raw: RawDamage) -> int:
    """The dice that are taken from the BODY."""
    number = _BASE_DICE + _DICE_FOR_FOOTING[victim.status.footing]
    if raw.kind == "killing":
        number += 1
    if is_martial(attack.maneuver):
        number += 1
    if raw.rolled_with:
        number -= 1
    return number


def _throw_back(scene: Scene, attack: Attack, metres: int) -> None:
    victim = scene.update(attack.target, prone=True)
    scene.say(f"{victim} is knocked back {metres} m.")
    spoil_haymaker(scene, victim.id, f"{victim} is knocked back")
    push_away(scene, attack.attacker, victim.id, metres)


def _land(scene: Scene, attack: Attack, metres: int) -> Steps[None]:
    """Landing does Normal damage, against PD."""
    dice = min(metres // _METRES_PER_LANDING_DIE, MOST_DICE)
    if not dice:
        return
    request = Roll(attack.attacker, "landing", "rolls the landing", DamageDice(Damage(dice)))
    stopped = is_stopped(scene, attack.target, RawDamage(stun=6 * dice, body=2 * dice))
    rolled = yield from roll_damage_dice(request._replace(moot=lambda knows: stopped and knows(attack.target)))
    scene.say_roll("Landing", rolled, cover="")
    raw = RawDamage(stun=rolled.total, body=normal_body(rolled.throw))
    apply_injury(scene, attack.target, after_defences(scene[attack.target], scene.options, raw))
