"""One attack, from the target's answer to its last consequence."""

from tierce_engine import Roll, Rolled, Steps, roll
from tierce_hero.character.notation import Damage
from tierce_hero.combat import maneuvers, next_action
from tierce_hero.combat.attack.damage_classes import attack_damage, gm_damage_classes
from tierce_hero.combat.attack.maneuver_effects import apply_maneuver_effects
from tierce_hero.combat.attack.to_hit import Attack, HitResult, attack_ocv, attack_roll, is_critical_hit
from tierce_hero.combat.defence.dive_for_cover import FAILED_DIVE_OCV
from tierce_hero.combat.defence.resolve import defend
from tierce_hero.combat.defence.roll_with_a_punch import roll_with_punch
from tierce_hero.combat.injury.apply import apply_injury
from tierce_hero.combat.injury.damage import RawDamage, after_defences, stun_and_body
from tierce_hero.combat.injury.dice import damage_dice, roll_damage_dice
from tierce_hero.combat.injury.harmless import harmless
from tierce_hero.combat.injury.hit_locations import find_hit_location
from tierce_hero.combat.injury.knockback import does_knockback, knock_back
from tierce_hero.combat.maneuvers import follows_grab
from tierce_hero.combat.position import from_behind_reminder
from tierce_hero.options import Options
from tierce_hero.rounding import divide
from tierce_hero.state import Scene


def resolve_attack(scene: Scene, attack: Attack) -> Steps[bool]:
    """Returns whether it hit."""
    if follows_grab(attack.maneuver):
        verb = "throws" if attack.maneuver is maneuvers.THROW else "squeezes"
        scene.say(f"{scene[attack.attacker]} {verb} {scene[attack.target]}.")
        result = HitResult(hit=True)
    else:
        result = yield from _try_to_hit(scene, attack)
    next_action.lose(scene, attack.attacker, "used")
    scene.tally(attack.attacker, attacks=1, hits=int(result.hit))
    if not result.hit:
        return False
    if damage := attack_damage(scene, attack):
        yield from _do_damage(scene, attack, result, damage.damage)
    yield from apply_maneuver_effects(scene, attack)
    return True


def _try_to_hit(scene: Scene, attack: Attack) -> Steps[HitResult]:
    if not scene.quiet and (reminder := from_behind_reminder(scene, attack.attacker, attack.target)):
        scene.remind(f"{reminder}.")
    ocv = attack_ocv(scene, attack)
    defence = yield from defend(scene, attack, ocv)
    if defence.stopped:
        return HitResult(hit=False)
    if defence.failed_dive:
        ocv = attack_ocv(scene, attack, FAILED_DIVE_OCV)

    rolled = yield from roll(attack_roll(scene, attack, ocv))
    critical = is_critical_hit(scene.options, rolled)
    if not scene.quiet:
        _log_attack_roll(scene, attack, rolled, critical)
    if not rolled.success:
        return HitResult(hit=False)

    rolled_with = defence.rolls_with_punch and (yield from roll_with_punch(scene, attack, ocv))
    return HitResult(hit=True, critical=critical, rolled_with=rolled_with)


def _log_attack_roll(scene: Scene, attack: Attack, rolled: Rolled, critical: bool) -> None:
    with_weapon = f" with {attack.weapon.name}" if attack.weapon else ""
    seen = f"{scene[attack.attacker]} attacks {scene[attack.target]}{with_weapon}"
    how = "" if attack.maneuver is maneuvers.STRIKE else f" ({attack.maneuver.name})"
    outcome = "a critical hit" if critical else "a hit" if rolled.success else "a miss"
    scene.say_roll(seen + how, rolled, outcome, cover=f"{seen}: {outcome}.")


def damage_roll(options: Options, attack: Attack, damage: Damage) -> Roll:
    dice = damage_dice(options, damage, attack.weapon.stun_multiplier if attack.weapon else 0)
    return Roll(attack.attacker, "damage", "rolls damage", dice)


def _do_damage(scene: Scene, attack: Attack, result: HitResult, damage: Damage) -> Steps[None]:
    raw = yield from _roll_damage(scene, attack, result, damage)

    injury = after_defences(scene[attack.target], scene.options, raw)
    scene.tally(attack.attacker, damage=raw.stun)  # as rolled: what got through would tell the attacker the defences
    scene.tally(attack.target, injury=injury.stun)
    apply_injury(scene, attack.target, injury)

    target_fell = does_knockback(scene.options, attack) and (yield from knock_back(scene, attack, raw))
    if attack.weapon is None:
        _hurt_moving_attacker(scene, attack, raw, target_fell)


def _roll_damage(scene: Scene, attack: Attack, result: HitResult, damage: Damage) -> Steps[RawDamage]:
    """The dice, then the Hit Location or the STUN multiplier."""
    weapon, maneuver = attack.weapon, attack.maneuver
    request = damage_roll(scene.options, attack, damage)
    number_of_dice = len(request.dice.sides)
    most = request.dice.count((6,) * number_of_dice, None)
    if result.critical or not number_of_dice:  # a critical hit does the most that it can
        rolled = Rolled(request, most)
    else:
        moot = None if does_knockback(scene.options, attack) else harmless(scene, attack, damage.kind, most)
        rolled = yield from roll_damage_dice(request._replace(moot=moot))
    scene.say_roll("Damage", rolled, cover="")
    scene.use_up(gm_damage_classes(scene, attack))

    location, moot = None, harmless(scene, attack, damage.kind, rolled.throw)
    if damage.kind != "nnd" and not follows_grab(maneuver):
        location = yield from find_hit_location(scene, attack.attacker, attack.aimed_at, moot)
    increase = weapon.stun_multiplier if weapon else 0
    stun, body = yield from stun_and_body(scene, attack.attacker, damage.kind, rolled.throw, location, increase, moot)

    if weapon and weapon.stun_only:
        body = 0
    elif maneuver is maneuvers.PULLED_PUNCH:
        body = divide(body, 2, half_up=False)
    return RawDamage(
        stun=stun,
        body=body,
        kind=damage.kind,
        energy=weapon.energy if weapon else False,
        armour_piercing=weapon.armour_piercing if weapon else False,
        location=location,
        attack_name=(weapon or maneuver).name,
        rolled_with=result.rolled_with,
    )


def _hurt_moving_attacker(scene: Scene, attack: Attack, raw: RawDamage, target_fell: bool) -> None:
    """An unarmed attacker takes a third of a Move By, and half of a Move Through or all if the target stays up."""
    if attack.maneuver is maneuvers.MOVE_BY:
        divisor = 3
    elif attack.maneuver is maneuvers.MOVE_THROUGH:
        target_stayed_up = scene.options.rolls_knockback and not target_fell
        divisor = 1 if target_stayed_up else 2
    else:
        return
    own = RawDamage(stun=divide(raw.stun, divisor, half_up=False), body=divide(raw.body, divisor, half_up=False))
    apply_injury(scene, attack.attacker, after_defences(scene[attack.attacker], scene.options, own))
