"""Grabbing a foe, and what follows: takedown, pin, escape and release."""

from typing import Any

from tierce_engine import (
    Choice,
    Modifier,
    Order,
    Plan,
    Refusal,
    Roll,
    Steps,
    changed,
    choice_field,
    flag_field,
    number_field,
    roll,
    target_field,
)
from tierce_gurps.attack_forms import arm_named
from tierce_gurps.attacks import announce_attacks, attacks_of, refuse_blow
from tierce_gurps.blows import Blow
from tierce_gurps.feints import grappling_arm
from tierce_gurps.hands import free_hands, grip_on, holds_of, in_hand, learn_skill, let_go
from tierce_gurps.injury import fall
from tierce_gurps.rolls import SUCCESS, level_of, quick_contest, score_roll
from tierce_gurps.status import Fighter, Grip, Scene, is_down, is_stunned
from tierce_gurps.strikes import strike
from tierce_gurps.tables import LOCATIONS
from tierce_gurps.turns import committed, incapable, take

_PARTS = [name for name, location in LOCATIONS.items() if location.part not in ("eye", "vitals", "groin")]
_PIN_SECONDS = 10
_LONGEST_STRUGGLE = 20  # pairs of rolls; two giants could go on for ever


def _hooks(scene: Scene, order: Any) -> list[Choice]:
    return [Choice(arm.name) for arm in in_hand(scene[order.actor]) if arm.melee]


class Grapple(Order):
    target: str = target_field("Whom to grab")
    at: str = choice_field("Which part, at half its usual penalty", _PARTS, default="torso")
    weapon: str = choice_field(
        "A weapon that can hook or entangle, in place of the hands", _hooks, default="", rare=True
    )
    deceptive: int = number_field("Levels of Deceptive Attack", high=100, rare=True)
    determined: bool = flag_field("As an All-Out Attack: +4, and no defence afterwards", rare=True)


def grab_of(scene: Scene, order: Grapple) -> Blow:
    actor = scene[order.actor]
    arm = arm_named(actor, order.weapon) if order.weapon else grappling_arm(actor)
    determined = order.determined or (actor.status.maneuver, actor.status.option) == ("all-out", "determined")
    bonus = (Modifier("determined", 4 * determined),)
    return Blow(actor.id, order.target, arm, arm.guard, LOCATIONS[order.at], bonus, (), order.deceptive, grapple=True)


def refuse_grapple(scene: Scene, order: Grapple) -> str:
    actor = scene[order.actor]
    if incapable(actor) or (order.determined and actor.status.attacks_left):
        return committed(scene, order)
    if not (order.weapon or free_hands(scene, actor) or grip_on(scene[order.target], actor)):
        return f"{actor} has no hand free. Type drop to let something fall."
    return refuse_blow(scene, grab_of(scene, order), None)


def grapple(scene: Scene, order: Grapple) -> Steps[None]:
    yield from learn_skill(scene, scene[order.actor], grab_of(scene, order).mode)
    actor = scene[order.actor]
    if actor.status.attacks_left:
        scene.update(actor, attacks_left=actor.status.attacks_left - 1)
    elif order.determined:
        take(scene, actor, "all-out", "determined", attacks_left=attacks_of(actor) - 1)
    else:
        take(scene, actor, "attack", attacks_left=attacks_of(actor) - 1)
    yield from strike(scene, grab_of(scene, order))
    announce_attacks(scene, scene[actor])


def _held(scene: Scene, order: Any) -> list[Choice]:
    return [Choice(victim.id) for victim, _ in holds_of(scene, scene[order.actor])]


def _holders(scene: Scene, order: Any) -> list[Choice]:
    return [Choice(grip.by) for grip in scene[order.actor].status.grips if grip.by in scene]


class Hold(Order):
    target: str = target_field("Someone in the fighter's grip", _held)


class Escape(Order):
    target: str = target_field("Whose grip", _holders)


def is_holding(scene: Scene, fighter: Fighter) -> bool:
    return bool(holds_of(scene, fighter))


def _grip(scene: Scene, holder: str, victim: str) -> Grip:
    grip = grip_on(scene[victim], scene[holder])
    if grip is None:
        raise Refusal(f"{scene[holder]} has no hold on {scene[victim]}.")
    return grip


def _regrip(scene: Scene, victim: str, grip: Grip) -> None:
    scene.update(victim, grips=tuple(grip if other.by == grip.by else other for other in scene[victim].status.grips))


def _wrestling(scene: Scene, fighter: Fighter, title: str) -> Roll:
    """The best of ST, DX and a grappling skill."""
    skill, level = fighter.sheet.figures.grappling
    by_skill = scene.check(fighter, "grapple", title, SUCCESS, skill, level, tags=("DX",))
    return max(score_roll(scene, fighter, "st", "grapple", title), by_skill, key=level_of)


def plan_takedown(scene: Scene, order: Hold) -> Plan:
    actor, target = scene[order.actor], scene[order.target]
    return Plan(rolls=(_wrestling(scene, actor, f"tries to take {target} down"), _wrestling(scene, target, "resists")))


def refuse_takedown(scene: Scene, order: Hold) -> str:
    _grip(scene, order.actor, order.target)
    target = scene[order.target]
    return f"{target} is already down." if target.status.posture == "lying" else committed(scene, order)


def takedown(scene: Scene, order: Hold) -> Steps[None]:
    actor = take(scene, order.actor, "attack")
    won_by = yield from quick_contest(scene, *plan_takedown(scene, order).rolls)
    if won_by > 0:
        fall(scene, scene[order.target])
    elif won_by < 0:
        fall(scene, actor)
        let_go(scene, actor, scene[order.target])
    else:
        scene.say("Neither gives way.")


def plan_pin(scene: Scene, order: Hold) -> Plan:
    actor, target = scene[order.actor], scene[order.target]
    grip = grip_on(target, actor)
    hands = free_hands(scene, actor) + (grip.hands if grip else 0) - free_hands(scene, target)
    size = actor.sheet.sm - target.sheet.sm

    def side(fighter: Fighter, title: str, sign: int) -> Roll:
        own = Modifier("size", 3 * max(0, sign * size)), Modifier("more hands", 3 * (sign * hands > 0))
        return score_roll(scene, fighter, "st", "grapple", title, *own)

    return Plan(rolls=(side(actor, f"tries to pin {target}", 1), side(target, "resists", -1)))


def refuse_pin(scene: Scene, order: Hold) -> str:
    grip, target = _grip(scene, order.actor, order.target), scene[order.target]
    if grip.pinned:
        return f"{target} is already pinned."
    if grip.part != "torso" or target.status.posture != "lying":
        return f"A pin needs {target} on the ground and held by the torso. Try takedown."
    return committed(scene, order)


def pin(scene: Scene, order: Hold) -> Steps[None]:
    grip, target = _grip(scene, order.actor, order.target), scene[order.target]
    take(scene, order.actor, "attack")
    results = [True, False]
    for _ in range(0 if is_down(target) else _LONGEST_STRUGGLE):
        results = []
        for check in plan_pin(scene, order).rolls:
            rolled = yield from roll(check)
            scene.say_roll(f"{scene[check.by]} {check.title}", rolled, cover="")
            results.append(rolled.success)
        if results[0] != results[1]:
            break
    if results == [True, False]:
        _regrip(scene, target.id, changed(grip, pinned=True))
    scene.say(f"{scene[order.actor]} {'pins' if results == [True, False] else 'fails to pin'} {target}.")


def plan_escape(scene: Scene, order: Escape) -> Plan:
    actor, holder, grip = scene[order.actor], scene[order.target], _grip(scene, order.target, order.actor)
    own = (
        Modifier("two hands", 5 * (grip.hands > 1)),
        Modifier("pin", 5 * grip.pinned),
        Modifier("stunned", -4 * is_stunned(holder)),
    )
    mine = score_roll(scene, actor, "st", "grapple", f"tries to break free of {holder}")
    return Plan(rolls=(mine, score_roll(scene, holder, "st", "grapple", "holds on", *own)))


def next_escape(grip: Grip) -> int:
    """The round from which a fighter may try to break free."""
    return grip.tried + _PIN_SECONDS if grip.pinned and grip.tried else 0


def refuse_escape(scene: Scene, order: Escape) -> str:
    grip = _grip(scene, order.target, order.actor)
    if scene.clock.round < next_escape(grip):
        return f"{scene[order.actor]} is pinned, and can try again in round {next_escape(grip)}."
    actor = scene[order.actor]
    return committed(scene, order) if actor.status.attacks_left or is_stunned(actor) else ""


def escape(scene: Scene, order: Escape) -> Steps[None]:
    grip, actor = _grip(scene, order.target, order.actor), take(scene, order.actor, "attack")
    if (yield from quick_contest(scene, *plan_escape(scene, order).rolls)) > 0:
        let_go(scene, scene[order.target], actor)
    else:
        _regrip(scene, actor.id, changed(grip, tried=scene.clock.round * grip.pinned))
        scene.say(f"{actor} is still held.")


def release(scene: Scene, order: Hold) -> None:
    _grip(scene, order.actor, order.target)
    let_go(scene, scene[order.actor], scene[order.target])
