"""The Step (wiki: Step), and what it shares with a Walk and a Run: the form, and covering the ground."""

from collections.abc import Sequence
from functools import partial

from tierce_engine import Action, Order, Plan, choice_field, number_field, target_field
from tierce_sagatafl.combat.action_points import cost_label, cost_refusal, cost_text, pay_and_end_turn
from tierce_sagatafl.combat.position import change_distance
from tierce_sagatafl.state import Fighter, Scene


class MoveOrder(Order):
    target: str = target_field("Toward or away from whom; with nobody, the distances stay", required=False)
    direction: str = choice_field("Which way; toward, if someone is named", ("toward", "away"), default="")
    hexes: int | None = number_field(
        "How far; by default one Step, or a whole Move", None, low=1, high=100, positional=True
    )


def measured_from(scene: Scene, order: MoveOrder) -> list[Fighter]:
    """Whom a move is measured from: the one named, or for a bare direction every foe."""
    if order.target:
        return [scene[order.target]]
    return scene.foes(order.actor) if order.direction else []


def cover_ground(
    scene: Scene, action: str, order: MoveOrder, hexes: int, others: list[Fighter], left_behind: Sequence[Fighter] = ()
) -> None:
    """Change the distance to the `others` whom the move is measured from and to those left behind, and log it."""
    mover, away = scene[order.actor], order.direction == "away"
    distances = {other.id: change_distance(scene, mover, other, hexes if away else -hexes) for other in others}
    for foe in left_behind:
        if foe.id not in distances:
            change_distance(scene, mover, foe, hexes if away else 1)
    text = f"{mover} {action}s"
    if order.target:
        text += f" {'away from' if away else 'toward'} {scene[order.target]}"
    elif order.direction:
        text += " away" if away else " closer"
    if distances:
        nearest = min(distances.values())
        text += ": in reach" if nearest == 1 else f": {nearest} hexes apart"
    scene.say(f"{text}.")


def is_standing(scene: Scene, fighter: Fighter) -> bool:
    return not fighter.status.prone


def prone_refusal(fighter: Fighter) -> str | None:
    return f"{fighter} is Prone, and must stand first." if fighter.status.prone else None


def destination_refusal(mover: Fighter, order: MoveOrder) -> str | None:
    return f"{mover} needs someone else to move toward or away from." if order.target == mover.id else None


def refusal(scene: Scene, order: MoveOrder) -> str | None:
    mover, steps = scene[order.actor], order.hexes or 1
    return destination_refusal(mover, order) or prone_refusal(mover) or cost_refusal(scene, mover, "step", times=steps)


def plan(scene: Scene, order: MoveOrder) -> Plan:
    return Plan(cost=cost_text(scene, scene[order.actor], "step", times=order.hexes or 1))


def resolve(scene: Scene, order: MoveOrder) -> None:
    """Each Step is one hex. It is not a Move Action, so it costs no fatigue and invites no Tactical Strike."""
    steps, others = order.hexes or 1, measured_from(scene, order)
    pay_and_end_turn(scene, order.actor, "step", times=steps)
    cover_ground(scene, "step", order, steps, others)


STEP = Action(
    name="step",
    help="Move one hex toward a foe, or away",
    form=MoveOrder,
    resolve=resolve,
    refusal=refusal,
    plan=plan,
    offered=is_standing,
    cost=partial(cost_label, "step"),
    key="s",
    common=True,
)
