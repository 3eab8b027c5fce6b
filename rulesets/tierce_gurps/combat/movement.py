"""How far a fighter can move, and the Move maneuver (B363-366)."""

import math

from tierce_engine import Order, flag_field, number_field, self_target_refusal, target_field
from tierce_gurps.combat.conditions import is_reeling, is_tired
from tierce_gurps.combat.held_weapons import has_crippled_leg
from tierce_gurps.combat.maneuvers.common import begin_maneuver, maneuver_action, new_maneuver_refusal
from tierce_gurps.combat.posture import POSTURES
from tierce_gurps.combat.rolls import half_rounded_up
from tierce_gurps.state import Fighter, Maneuver, Scene


def move_of(fighter: Fighter) -> int:
    """Yards a turn, as the fighter is now."""
    derived, posture = fighter.sheet.derived, fighter.status.posture
    # Each level of encumbrance takes a fifth of Basic Move, but never the last yard (B17).
    move = derived.move * (5 - derived.encumbrance) // 5
    move = max(move, min(1, derived.move))
    if is_reeling(fighter):
        move = half_rounded_up(move)
    if is_tired(fighter):
        move = half_rounded_up(move)
    if posture == "lying" or has_crippled_leg(fighter):
        return min(1, move)
    return move * POSTURES[posture].thirds_of_move // 3


def step_of(fighter: Fighter) -> int:
    """A tenth of Move, rounded up, and at least a yard."""
    return max(1, math.ceil(move_of(fighter) / 10))


def move_with_attack(attacker: Fighter, maneuver: Maneuver, *, two_steps: bool) -> int:
    """The yards that an attack maneuver allows."""
    if maneuver == "move-and-attack":
        return move_of(attacker)
    if maneuver == "all-out":
        return max(step_of(attacker), half_rounded_up(move_of(attacker)))
    return step_of(attacker) * (2 if two_steps else 1)


class MoveOrder(Order):
    toward: str = target_field("Whom to close with, where a distance is set", required=False)
    yards: int | None = number_field("How far; a full move if left out", None, positional=True, high=10_000)
    away: bool = flag_field("Open the distance instead")
    sprint: bool = flag_field("Sprinting allows no retreat", rare=True)


def _most_yards(fighter: Fighter, order: MoveOrder) -> int:
    move = move_of(fighter)
    sprint_bonus = max(1, move // 5) if order.sprint else 0
    return move + sprint_bonus


def refusal(scene: Scene, order: MoveOrder) -> str:
    fighter = scene[order.actor]
    holders = [scene[grip.by] for grip in fighter.status.grips if grip.by in scene]
    if any(fighter.sheet.st < 2 * holder.sheet.st for holder in holders):
        return f"{fighter} is grappled, and cannot move. Try escape."
    if order.yards is not None and order.yards > _most_yards(fighter, order):
        return f"{fighter} can move {_most_yards(fighter, order)} yards."
    if order.away and not order.toward:
        return "Say from whom: move bo away."
    return new_maneuver_refusal(scene, order) or self_target_refusal(order.actor, order.toward)


def resolve(scene: Scene, order: MoveOrder) -> None:
    fighter = begin_maneuver(scene, order.actor, "move", "sprint" if order.sprint else "")
    yards = _most_yards(fighter, order) if order.yards is None else order.yards
    if not order.toward:
        scene.say(f"{fighter} moves.")
        return
    other, apart = scene[order.toward], scene.distance(fighter, order.toward) or 1
    left = apart + yards if order.away else apart - yards
    scene.set_distance(fighter, other, left if left > 1 else None)
    where = f"{left:g} yards" if left > 1 else "within reach"
    scene.say(f"{fighter} moves {'away from' if order.away else 'toward'} {other}: {where}.")


MOVE = maneuver_action(name="move", help="Take a full move", resolve=resolve, form=MoveOrder, refusal=refusal)
