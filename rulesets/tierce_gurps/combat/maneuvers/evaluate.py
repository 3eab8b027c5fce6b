"""Evaluate (B363-366)."""

from typing import ClassVar

from tierce_engine import Plan, Route, self_target_refusal, target_field
from tierce_gurps.combat.maneuvers.common import begin_maneuver, maneuver_action, new_maneuver_refusal, say_privately
from tierce_gurps.combat.movement.allowance import move_of
from tierce_gurps.combat.movement.form import SteppingOrder
from tierce_gurps.combat.movement.routes import step_route
from tierce_gurps.combat.position.line_of_fire import sight_refusal
from tierce_gurps.state import Maneuver, Scene


class EvaluateOrder(SteppingOrder):
    maneuver: ClassVar[Maneuver] = "evaluate"

    target: str = target_field("Whom to study")


def _bonus(scene: Scene, order: EvaluateOrder) -> int:
    """+1 for each turn in a row on the same foe, up to +3."""
    status = scene[order.actor].status
    earlier = status.evaluate if status.focus == order.target else 0
    return min(3, earlier + 1)


def route(scene: Scene, order: EvaluateOrder) -> Route:
    return step_route(scene, order, order.target)


def refusal(scene: Scene, order: EvaluateOrder) -> str:
    actor, apart = scene[order.actor], scene.distance(order.actor, order.target)
    if apart and apart > move_of(actor) + max(
        weapon.main_mode.reach[1] for weapon in actor.sheet.derived.weapons.values()
    ):
        return f"{scene[order.target]} is too far away to evaluate."
    return (
        new_maneuver_refusal(scene, order)
        or self_target_refusal(order.actor, order.target)
        or sight_refusal(scene, actor, scene[order.target])
    )


def resolve(scene: Scene, order: EvaluateOrder) -> None:
    bonus = _bonus(scene, order)
    fighter = begin_maneuver(scene, order.actor, "evaluate", focus=order.target, evaluate=bonus, aim=0)
    say_privately(scene, fighter, f"evaluates {scene[order.target]}: +{bonus}")


def plan(scene: Scene, order: EvaluateOrder) -> Plan:
    return Plan(notes=(f"+{_bonus(scene, order)} to attack or feint {scene[order.target]} next turn.",))


EVALUATE = maneuver_action(
    name="evaluate",
    help="Study a foe: +1 a turn, up to +3",
    resolve=resolve,
    form=EvaluateOrder,
    refusal=refusal,
    plan=plan,
    route=route,
    key="e",
    common=True,
)
