"""One blow, from the defender's answer to the last of its effects."""

from tierce_engine import Modifier, Roll, Rolled, Steps, Value, roll
from tierce_hero.combat import maneuvers
from tierce_hero.combat import next_action as openings
from tierce_hero.combat.attack.damage_classes import Blow, Reckoned, damage_of, martial_dc, str_damage, wielded
from tierce_hero.combat.combat_values import attack_ocv, attack_roll
from tierce_hero.combat.defence.question import defend, roll_with_it
from tierce_hero.combat.injury.apply import (
    Hit,
    damage_dice,
    displace,
    knock_back,
    knock_down,
    locate,
    past_defences,
    release,
    roll_normal,
    stun_and_body,
    wound,
)
from tierce_hero.combat.injury.dice import DamageDice
from tierce_hero.combat.maneuvers import is_martial
from tierce_hero.rounding import share
from tierce_hero.state import Scene, is_out, made_by_half


def needs_no_roll(blow: Blow) -> bool:
    """What is done to someone who is already held."""
    return blow.maneuver is maneuvers.SQUEEZE or blow.maneuver is maneuvers.THROW


def strike(scene: Scene, blow: Blow) -> Steps[bool]:
    """Returns whether it hit."""
    actor, target, maneuver = scene[blow.actor], scene[blow.target], blow.maneuver
    hit, critical, rolled_with = True, False, False
    if needs_no_roll(blow):
        scene.say(f"{actor} {'throws' if maneuver.falls else 'squeezes'} {target}.")
    else:
        ocv = attack_ocv(scene, blow)
        defended = yield from defend(scene, blow, ocv)
        hit = not defended.stopped
        if hit:
            if defended.botched_dive:
                ocv = attack_ocv(scene, blow, Modifier("failed dive", 2))
            rolled = yield from roll(attack_roll(scene, blow, ocv))
            hit, number = rolled.success, rolled.roll.number or 0
            critical = hit and scene.options.critical_hits and made_by_half(scene.options, rolled.total, number)
            _tell(scene, blow, rolled, "a critical hit" if critical else "a hit" if hit else "a miss")
        if hit and defended.rolls_with_it:
            rolled_with = yield from roll_with_it(scene, blow, ocv)
    openings.lose(scene, actor.id, "used")
    scene.tally(actor, attacks=1, hits=int(hit))
    if hit:
        yield from _do_damage(scene, blow, critical, rolled_with)
        yield from _other_effects(scene, blow)
    return hit


def _tell(scene: Scene, blow: Blow, rolled: Rolled, outcome: str) -> None:
    if not scene.quiet:
        seen = f"{scene[blow.actor]} attacks {scene[blow.target]}{f' with {blow.weapon.name}' if blow.weapon else ''}"
        how = "" if blow.maneuver is maneuvers.STRIKE else f" ({blow.maneuver.name})"
        scene.say_roll(seen + how, rolled, outcome, cover=f"{seen}: {outcome}.")


def _house_damage(scene: Scene, blow: Blow) -> Value | None:
    """The Damage Classes that the game master adds with `mod`."""
    return scene.value(blow.actor, "DC", 0, tags=("damage",), against=blow.target) if scene.in_force else None


def reckon_damage(scene: Scene, blow: Blow) -> Reckoned | None:
    house = _house_damage(scene, blow)
    return damage_of(scene[blow.actor], scene.options, blow, *(house.modifiers if house else ()))


def damage_roll(scene: Scene, blow: Blow) -> Roll | None:
    reckoned = reckon_damage(scene, blow)
    if reckoned is None:
        return None
    dice = damage_dice(scene.options, reckoned.damage, blow.weapon.stun_multiplier if blow.weapon else 0)
    return Roll(blow.actor, "damage", "rolls damage", dice)


def _do_damage(scene: Scene, blow: Blow, critical: bool, rolled_with: bool) -> Steps[None]:
    request, weapon, maneuver = damage_roll(scene, blow), blow.weapon, blow.maneuver
    if request is None or not isinstance(request.dice, DamageDice):
        return
    dice, kind = request.dice, request.dice.damage.kind
    if critical or not dice.sides:
        rolled = Rolled(request, dice.count((6,) * len(dice.sides), None))
    else:
        rolled = yield from roll_normal(scene, request)
    scene.say_roll("Damage", rolled, cover="")
    scene.use_up(_house_damage(scene, blow))
    location = None if kind == "nnd" or needs_no_roll(blow) else (yield from locate(scene, blow.actor, blow.at))
    bonus = weapon.stun_multiplier if weapon else 0
    stun, body = yield from stun_and_body(scene, blow.actor, kind, rolled.throw, location, bonus)
    if weapon and weapon.stun_only:
        body = 0
    elif maneuver is maneuvers.PULLED_PUNCH:
        body = share(body, 1, 2, up=False)
    energy, piercing = (weapon.energy, weapon.armour_piercing) if weapon else (False, False)
    hit = Hit(stun, body, kind, energy, piercing, location, (weapon or maneuver).name, rolled_with)
    harm = past_defences(scene[blow.target], scene.options, hit)
    scene.tally(blow.actor, damage=stun)  # as rolled: what got through would tell the attacker the defences
    scene.tally(blow.target, injury=harm.stun)
    wound(scene, blow.target, harm)
    knocks = (weapon is None or weapon.knockback) and not (needs_no_roll(blow) or maneuver.falls)
    more_dice = (kind == "killing") + is_martial(maneuver) - rolled_with
    fell = knocks and (yield from knock_back(scene, blow.actor, blow.target, body, more_dice))
    if weapon is None and (maneuver is maneuvers.MOVE_BY or maneuver is maneuvers.MOVE_THROUGH):
        stood = (scene.options.knockback or scene.options.knockdown) and not fell
        part = 3 if maneuver is maneuvers.MOVE_BY else 1 if stood else 2
        jolt = Hit(share(stun, 1, part, up=False), share(body, 1, part, up=False))
        wound(scene, blow.actor, past_defences(scene[blow.actor], scene.options, jolt))


def _other_effects(scene: Scene, blow: Blow) -> Steps[None]:
    actor, target, maneuver = scene[blow.actor], scene[blow.target], blow.maneuver
    bonus = 5 * martial_dc(actor, maneuver)
    if maneuver.effect == "disarm":
        yield from _disarm(scene, blow, bonus)
    elif maneuver.effect == "shove":
        metres = max(0, actor.sheet.str + bonus) // 5
        scene.say(f"{target} is shoved back {metres} m.")
        if metres:
            displace(scene, actor.id, target.id, metres)
    elif (maneuver.effect == "grab" or maneuver.grabs) and not is_out(actor):
        if maneuver is maneuvers.GRAB_BY:
            bonus += share(blow.velocity, 1, 10, up=True)
        if actor.status.grabbing != target.id:
            release(scene, actor.id)
            if target.status.grabbed_by in scene:
                release(scene, target.status.grabbed_by)
        scene.update(actor, grabbing=target.id, grip=min(999, bonus) if maneuver.effect == "grab" else 0)
        scene.say(f"{actor} has hold of {scene.update(target, grabbed_by=actor.id)}.")
    if maneuver is maneuvers.THROW:
        release(scene, actor.id)
    if maneuver.falls:
        knock_down(scene, target.id)
    if maneuver.you_fall:
        knock_down(scene, actor.id)


def strength_roll(scene: Scene, who: str, bonus: int) -> Roll:
    return Roll(who, "strength", "rolls STR", DamageDice(str_damage(min(999, scene[who].sheet.str + bonus))))


def outmuscles(scene: Scene, who: str, bonus: int, holder: str, holder_bonus: int) -> Steps[bool]:
    """A contest of STR, by the BODY on the dice. The holder wins a tie."""
    bodies = []
    for one, more in ((who, bonus), (holder, holder_bonus)):
        rolled = yield from roll_normal(scene, strength_roll(scene, one, more))
        scene.say_roll(f"{scene[one]}'s STR", rolled, cover="")
        bodies.append(rolled.throw.second or 0)
    return bodies[0] > bodies[1]


def _disarm(scene: Scene, blow: Blow, bonus: int) -> Steps[None]:
    target = scene[blow.target]
    weapon = wielded(target)
    if weapon is None:
        scene.say(f"{target} has nothing to drop.")
    elif is_out(target) or (yield from outmuscles(scene, blow.actor, bonus, target.id, 0)):
        scene.say(f"{scene.update(target, dropped=(*target.status.dropped, weapon.name))} drops {weapon.name}.")
    else:
        scene.say(f"{target} keeps hold of {weapon.name}.")
