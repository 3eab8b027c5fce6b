"""The small actions: waiting, standing up and drawing a weapon."""

from functools import partial

from tierce_engine import Action, Choice, Order, Plan, changed, choice_field, flag_field
from tierce_sagatafl.character.equipment import spare_weapons
from tierce_sagatafl.combat.action_points import cost_label, cost_refusal, cost_text, pay_and_end_turn
from tierce_sagatafl.state import Scene


def _plan_of_cost(action: str, scene: Scene, order: Order) -> Plan:
    return Plan(cost=cost_text(scene, scene[order.actor], action))


class WaitOrder(Order):
    round: bool = flag_field("For the rest of the Round, without being asked again")


def wait_resolve(scene: Scene, order: WaitOrder) -> None:
    """House rule: waiting is free, and lasts until somebody acts."""
    if order.round:
        scene.update(order.actor, waits_out=True)
    scene.say(f"{scene[order.actor]} waits.")
    scene.rules.schedule.skip(scene)


WAIT = Action(
    name="wait",
    help="Keep AP for defence or the Bank, until somebody acts",
    form=WaitOrder,
    resolve=wait_resolve,
    cost=lambda scene, fighter: "0 AP",
    key="w",
    common=True,
)


def stand_refusal(scene: Scene, order: Order) -> str | None:
    actor = scene[order.actor]
    return cost_refusal(scene, actor, "stand") if actor.status.prone else f"{actor} is already standing."


def stand_resolve(scene: Scene, order: Order) -> None:
    actor = scene.update(order.actor, prone=False)
    pay_and_end_turn(scene, actor.id, "stand")
    scene.say(f"{actor} stands up.")


STAND = Action(
    name="stand",
    help="Get up from Prone",
    resolve=stand_resolve,
    refusal=stand_refusal,
    plan=partial(_plan_of_cost, "stand"),
    offered=lambda scene, fighter: fighter.status.prone,
    cost=partial(cost_label, "stand"),
    common=True,
)


def _spare_choices(scene: Scene, order: Order) -> list[Choice]:
    return [Choice(name) for name in spare_weapons(scene[order.actor])]


class DrawOrder(Order):
    weapon: str = choice_field("Which weapon", _spare_choices, positional=True)


def draw_refusal(scene: Scene, order: DrawOrder) -> str | None:
    actor = scene[order.actor]
    return cost_refusal(scene, actor, "draw") if order.weapon else f"{actor} has no other weapon."


def draw_resolve(scene: Scene, order: DrawOrder) -> None:
    actor = scene.update(order.actor, held=order.weapon or scene[order.actor].status.held)
    # A repeated attack should use this weapon, not the fist that stood in for it.
    scene.put(changed(actor, last={field: value for field, value in actor.last.items() if field != "weapon"}))
    pay_and_end_turn(scene, actor.id, "draw")
    scene.say(f"{actor} takes up the {order.weapon}." if order.weapon else f"{actor} finds nothing to draw.")


DRAW = Action(
    name="draw",
    help="Draw a weapon, or pick up a dropped one",
    form=DrawOrder,
    resolve=draw_resolve,
    refusal=draw_refusal,
    plan=partial(_plan_of_cost, "draw"),
    offered=lambda scene, fighter: bool(spare_weapons(fighter)),
    cost=partial(cost_label, "draw"),
    aliases=("pick-up",),
)
