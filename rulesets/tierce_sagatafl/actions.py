"""The list of actions, and the small ones: waiting, standing up and drawing a weapon."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tierce_engine import Action, Choice, Order, Plan, changed, choice_field, flag_field, spend_points
from tierce_sagatafl import melee, movement, odds, orders, tallies, wounds
from tierce_sagatafl.costs import ap_for, cheapest_conceivable, price_tag, unaffordable
from tierce_sagatafl.options import Fighter, Scene
from tierce_sagatafl.orders import BlowOrder, CollectOrder, FeintOrder, usual_weapon

_DEFENCES = ("parry", "block", "dodge", "deflect", "none")


class WaitOrder(Order):
    round: bool = flag_field("For the rest of the Round, without being asked again")


def _wait(scene: Scene, order: WaitOrder) -> None:
    if order.round:
        scene.update(order.actor, waits_out=True)
    scene.say(f"{scene[order.actor]} waits.")
    scene.rules.schedule.skip(scene)


def _act(scene: Scene, actor: Fighter, action: str, told: str) -> None:
    spend_points(scene, actor, ap_for(scene, actor, action))
    scene.say(f"{actor} {told}.")
    scene.end_turn()


def _refuse_stand(scene: Scene, order: Order) -> str | None:
    actor = scene[order.actor]
    return unaffordable(scene, actor, "stand") if actor.status.prone else f"{actor} is already standing."


def _stand(scene: Scene, order: Order) -> None:
    _act(scene, scene.update(order.actor, prone=False), "stand", "stands up")


def spare_weapons(fighter: Fighter) -> list[str]:
    return [one.name for one in fighter.sheet.weapons if one.wielded and one.name != fighter.status.held]


def _spares(scene: Scene, order: Order) -> list[Choice]:
    return [Choice(name) for name in spare_weapons(scene[order.actor])]


class DrawOrder(Order):
    weapon: str = choice_field("Which weapon", _spares, positional=True)


def _refuse_draw(scene: Scene, order: DrawOrder) -> str | None:
    actor = scene[order.actor]
    return unaffordable(scene, actor, "draw") if order.weapon else f"{actor} has no other weapon."


def _draw(scene: Scene, order: DrawOrder) -> None:
    actor = scene.update(order.actor, held=order.weapon or scene[order.actor].status.held)
    # A repeated attack should use this weapon, not the fist that stood in for it.
    scene.put(changed(actor, last={field: value for field, value in actor.last.items() if field != "weapon"}))
    _act(scene, actor, "draw", f"takes up the {order.weapon}" if order.weapon else "finds nothing to draw")


def affords_something(scene: Scene, fighter: Fighter) -> bool:
    """Whether a fighter can pay for a Step, or for an action that training has made cheaper than one."""
    left = fighter.points.left
    if left >= ap_for(scene, fighter, "step"):
        return True
    if left < cheapest_conceivable(fighter.sheet):
        return False
    blows = [one for one in ("attack", "charge", *melee.NEED_A_SKILL) if not melee.untrained(scene, fighter.id, one)]
    ready = [one for one in fighter.sheet.arms.values() if not one.wielded or one.name == fighter.status.held]
    others = ["feint", *(["stand"] if fighter.status.prone else ["walk", "run"])]
    others += ["draw"] * bool(spare_weapons(fighter))
    return any(left >= ap_for(scene, fighter, action, weapon) for action in blows for weapon in ready) or any(
        left >= ap_for(scene, fighter, action) for action in others
    )


def _priced(action: str, *, armed: bool = False) -> Callable[[Scene, Fighter], str]:
    return lambda scene, fighter: f"{ap_for(scene, fighter, action, usual_weapon(fighter) if armed else None)} AP"


def _price_alone(action: str) -> Callable[[Scene, Order], Plan]:
    return lambda scene, order: Plan(cost=price_tag(scene, scene[order.actor], action))


def _collect_cost(scene: Scene, fighter: Fighter) -> str:
    """The range over the effects that the points buy now, or over all that the fighter could ever Collect."""
    have = max(tallies.held(scene, fighter).values(), default=0)
    effects = [e for e in scene.options.collectable.values() if not melee.untrained(scene, fighter.id, e.action)]
    actions = {e.action for e in effects if e.fep <= have} or {e.action for e in effects}
    costs = sorted(ap_for(scene, fighter, action, usual_weapon(fighter)) for action in actions)
    return "" if not costs else f"{costs[0]} AP" if costs[0] == costs[-1] else f"{costs[0]}-{costs[-1]} AP"


def _sally(name: str, help: str, form: type[Order], **more: Any) -> Action:
    return Action(
        name=name,
        help=help,
        form=form,
        resolve=lambda scene, order: melee.perform(scene, order.sally(scene, name)),
        refusal=lambda scene, order: melee.refusal(scene, order.sally(scene, name)),
        plan=lambda scene, order: odds.plan(scene, order.sally(scene, name)),
        offered=lambda scene, fighter: not melee.untrained(scene, fighter.id, name),
        cost=_priced(name, armed=True),
        overt=True,
        answers=_DEFENCES if form is BlowOrder else (),
        **more,
    )


def _afoot(scene: Scene, fighter: Fighter) -> bool:
    return not fighter.status.prone


def _move(name: str, help: str, form: type[Order] = movement.MoveOrder, **more: Any) -> Action:
    return Action(
        name=name,
        help=help,
        form=form,
        resolve=partial(movement.move, name),
        refusal=partial(movement.refuse_move, name),
        plan=partial(movement.plan_move, name),
        offered=_afoot,
        cost=_priced(name),
        answers=() if name == "step" else ("strike", "bash", *_DEFENCES),
        **more,
    )


ACTIONS = (
    _sally("attack", "Strike a blow; damage is a house rule", BlowOrder, key="a", common=True),
    _sally("feint", "Earn Feint Points on a foe", FeintOrder, key="f", common=True),
    Action(
        name="collect",
        help="Spend Feint Points on an effect, such as trip-1",
        form=CollectOrder,
        resolve=orders.collect,
        refusal=orders.refuse_collect,
        plan=orders.plan_collect,
        cost=_collect_cost,
        key="c",
        common=True,
        overt=True,
        answers=(*_DEFENCES, "yes", "no"),
    ),
    _move("step", "Move one hex toward a foe, or away", key="s", common=True),
    Action(
        name="wait",
        help="Keep AP for defence or the Bank, until somebody acts",
        form=WaitOrder,
        resolve=_wait,
        cost=lambda scene, fighter: "0 AP",
        key="w",
        common=True,
    ),
    Action(
        name="stand",
        help="Get up from Prone",
        resolve=_stand,
        refusal=_refuse_stand,
        plan=_price_alone("stand"),
        offered=lambda scene, fighter: fighter.status.prone,
        cost=_priced("stand"),
        common=True,
    ),
    _sally("power-strike", "Attack, then roll Strength for more damage dice (house rule)", BlowOrder),
    _sally("critical-strike", "Attack, then roll to add to damage that gets past armour (house rule)", BlowOrder),
    _sally("precise-strike", "Attack, then roll to ignore armour (house rule)", BlowOrder),
    _sally("disarm", "Knock a weapon from a foe's hand (house rule)", FeintOrder),
    Action(
        name="draw",
        help="Draw a weapon, or pick up a dropped one",
        form=DrawOrder,
        resolve=_draw,
        refusal=_refuse_draw,
        plan=_price_alone("draw"),
        offered=lambda scene, fighter: bool(spare_weapons(fighter)),
        cost=_priced("draw"),
        aliases=("pick-up",),
    ),
    _move("walk", "Move a few hexes; leaving a foe's reach invites a Tactical Strike"),
    _move("run", "Move twice as far as a Walk, for 1 CFP", movement.RunOrder),
    Action(
        name="charge",
        help="Move and attack, for 2 CFP",
        form=movement.ChargeOrder,
        resolve=movement.charge,
        refusal=movement.refuse_charge,
        plan=movement.plan_charge,
        offered=_afoot,
        cost=_priced("charge", armed=True),
        overt=True,
        answers=_DEFENCES,
    ),
    Action(
        name="damage",
        help="Record a blow, through armour: damage bram 9",
        form=wounds.HarmOrder,
        resolve=wounds.damage,
        when="gm",
    ),
    Action(
        name="injure",
        help="Record a blow, past armour: injure bram 6",
        form=wounds.HarmOrder,
        resolve=wounds.injure,
        when="gm",
    ),
)
