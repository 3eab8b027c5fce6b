"""Pin: a Regular Contest of ST against a held foe who is on the ground (B370-371)."""

from tierce_engine import Modifier, Plan, Roll, Steps, changed, roll
from tierce_gurps.combat.grappling.grapple import HoldOrder
from tierce_gurps.combat.grappling.grips import grip_on, is_holding, replace_grip, required_grip
from tierce_gurps.combat.held_weapons import free_hands
from tierce_gurps.combat.maneuvers.common import begin_maneuver, maneuver_action, new_maneuver_refusal
from tierce_gurps.combat.rolls import attribute_roll
from tierce_gurps.state import Fighter, Scene, is_down

_LONGEST_STRUGGLE = 20  # pairs of rolls; two giants could go on for ever


def _pin_roll(scene: Scene, fighter: Fighter, title: str, *, larger_by: int, more_hands: bool) -> Roll:
    size = Modifier("size", 3 * max(0, larger_by))
    hands = Modifier("more hands", 3 if more_hands else 0)
    return attribute_roll(scene, fighter, "st", "grapple", title, size, hands)


def plan(scene: Scene, order: HoldOrder) -> Plan:
    holder, target = scene[order.actor], scene[order.target]
    grip = grip_on(target, holder)
    holder_hands, target_hands = free_hands(scene, holder) + (grip.hands if grip else 0), free_hands(scene, target)
    size = holder.sheet.sm - target.sheet.sm
    pins = _pin_roll(scene, holder, f"tries to pin {target}", larger_by=size, more_hands=holder_hands > target_hands)
    resists = _pin_roll(scene, target, "resists", larger_by=-size, more_hands=target_hands > holder_hands)
    return Plan(rolls=(pins, resists))


def refusal(scene: Scene, order: HoldOrder) -> str:
    grip, target = required_grip(scene, order.actor, order.target), scene[order.target]
    if grip.pinned:
        return f"{target} is already pinned."
    if grip.part != "torso" or target.status.posture != "lying":
        return f"A pin needs {target} on the ground and held by the torso. Try takedown."
    return new_maneuver_refusal(scene, order)


def resolve(scene: Scene, order: HoldOrder) -> Steps[None]:
    grip, target = required_grip(scene, order.actor, order.target), scene[order.target]
    begin_maneuver(scene, order.actor, "attack")
    pinned = is_down(target) or (yield from _wins_regular_contest(scene, order))
    if pinned:
        replace_grip(scene, target.id, changed(grip, pinned=True))
    scene.say(f"{scene[order.actor]} {'pins' if pinned else 'fails to pin'} {target}.")


def _wins_regular_contest(scene: Scene, order: HoldOrder) -> Steps[bool]:
    """Both roll until just one succeeds."""
    for _ in range(_LONGEST_STRUGGLE):
        successes = []
        for check in plan(scene, order).rolls:
            rolled = yield from roll(check)
            scene.say_roll(f"{scene[check.by]} {check.title}", rolled, cover="")
            successes.append(rolled.success)
        holder_succeeds, target_succeeds = successes
        if holder_succeeds != target_succeeds:
            return holder_succeeds
    return False


PIN = maneuver_action(
    name="pin",
    help="Pin a held foe who is on the ground",
    resolve=resolve,
    form=HoldOrder,
    refusal=refusal,
    plan=plan,
    offered=is_holding,
    overt=True,
)
