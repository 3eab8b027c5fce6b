"""Walk, Run and Charge, with their fatigue and bad footing (wiki: Initiative Roll and Action Points)."""

from functools import partial

from tierce_engine import Action, Plan, Roll, Steps, flag_field, roll
from tierce_sagatafl.character.equipment import in_hand
from tierce_sagatafl.combat.action_points import cost_label, cost_refusal, cost_text, pay_and_end_turn
from tierce_sagatafl.combat.attack.action import attack_cost_label, attack_plan, attack_refusal
from tierce_sagatafl.combat.attack.form import AttackOrder
from tierce_sagatafl.combat.attack.resolve import resolve_attack
from tierce_sagatafl.combat.conditions import is_blind
from tierce_sagatafl.combat.defence import DEFENCE_ANSWERS
from tierce_sagatafl.combat.movement.step import (
    MoveOrder,
    cover_ground,
    destination_refusal,
    is_standing,
    measured_from,
    prone_refusal,
)
from tierce_sagatafl.combat.movement.tactical_strike import (
    TACTICAL_STRIKE_ANSWERS,
    offer_tactical_strike,
    strikers_on_approach,
    strikers_on_retreat,
)
from tierce_sagatafl.combat.position import change_distance, hexes_to_reach
from tierce_sagatafl.combat.rolls import pool_roll
from tierce_sagatafl.state import Fighter, Scene

FATIGUE = {"walk": 0, "run": 1, "charge": 2}
EXTRA_FATIGUE = (0, 0, 1, 3)  # for a Round's first, second, third and fourth Move Action
_ROUGH = "Over bad footing: fall Prone unless a Balance roll succeeds"


class RunOrder(MoveOrder):
    rough: bool = flag_field(_ROUGH, rare=True)


class ChargeOrder(AttackOrder):
    rough: bool = flag_field(_ROUGH, rare=True)


# What every Move Action shares


def fatigue_for(fighter: Fighter, action: str) -> int:
    return FATIGUE[action] + EXTRA_FATIGUE[min(3, fighter.status.moves)]


def most_hexes(scene: Scene, action: str) -> int:
    """How far each Move Action goes is a house rule."""
    options = scene.options
    return {"walk": options.walk_hexes, "run": options.run_hexes, "charge": options.charge_hexes}[action]


def move_action_refusal(scene: Scene, fighter: Fighter, action: str) -> str | None:
    """House rules: no Move Action when Prone or Blind, no fifth in a Round, and none without the fatigue for it."""
    if reason := prone_refusal(fighter):
        return reason
    if is_blind(scene, fighter):
        return f"{fighter} is Blind, and moves by Steps only."
    if fighter.status.moves >= scene.options.most_moves:
        return f"{fighter} has taken {fighter.status.moves} Move Actions, the most in one Round."
    if (fatigue := fatigue_for(fighter, action)) > fighter.status.cfp:
        return f"That costs {fatigue} CFP, and {fighter} has {fighter.status.cfp}."
    return None


def footing_roll(scene: Scene, mover: Fighter) -> Roll:
    """House rule: bad footing needs 1S of Balance."""
    level = mover.sheet.balance
    made = pool_roll(scene, mover, kind="balance", title="minds the footing", trait="Balance", level=level, safe=True)
    return made._replace(margin="never")


def _with_risks(scene: Scene, plan: Plan, mover: Fighter, action: str, rough: bool, strikers: list[Fighter]) -> Plan:
    """A plan with the move's footing roll, fatigue and Tactical Strikes added."""
    fatigue = fatigue_for(mover, action)
    return plan._replace(
        rolls=(footing_roll(scene, mover), *plan.rolls) if rough else plan.rolls,
        cost=plan.cost + (f", {fatigue} CFP of {mover.status.cfp}" if fatigue else ""),
        notes=(*plan.notes, *(f"{foe} may make a Tactical Strike" for foe in strikers if in_hand(foe))),
    )


def _begin_move(scene: Scene, mover: Fighter, action: str, rough: bool, strikers: list[Fighter]) -> Steps[bool]:
    """Pay the fatigue, face each Tactical Strike, and cross bad footing. Returns whether the move goes on."""
    before = mover.status
    scene.update(mover, moves=before.moves + 1, cfp=max(0, before.cfp - fatigue_for(mover, action)))
    for foe in strikers:
        yield from offer_tactical_strike(scene, scene[foe], mover)
        now = scene[mover].status
        if now.state != "fighting" or (now.prone and not before.prone):
            return False
    if not rough:
        return True
    rolled = yield from roll(footing_roll(scene, scene[mover]))
    scene.say_roll(f"{mover} crosses bad footing", rolled, "safely" if rolled.success else "falls Prone")
    if not rolled.success:
        scene.update(mover, prone=True)
    return rolled.success


# Walk and Run


def _strikers(scene: Scene, mover: Fighter, order: MoveOrder) -> list[Fighter]:
    if order.direction == "away":
        return strikers_on_retreat(scene, mover, order.target)
    return strikers_on_approach(scene, mover, order.target)


def _is_rough(order: MoveOrder) -> bool:
    return isinstance(order, RunOrder) and order.rough


def move_refusal(action: str, scene: Scene, order: MoveOrder) -> str | None:
    mover = scene[order.actor]
    if reason := destination_refusal(mover, order):
        return reason
    if (order.hexes or 0) > (most := most_hexes(scene, action)):
        return f"A {action.title()} covers at most {most} hexes."
    return move_action_refusal(scene, mover, action) or cost_refusal(scene, mover, action)


def move_plan(action: str, scene: Scene, order: MoveOrder) -> Plan:
    mover = scene[order.actor]
    plan = Plan(cost=cost_text(scene, mover, action))
    return _with_risks(scene, plan, mover, action, _is_rough(order), _strikers(scene, mover, order))


def move_resolve(action: str, scene: Scene, order: MoveOrder) -> Steps[None]:
    mover, hexes = scene[order.actor], order.hexes or most_hexes(scene, action)
    others, strikers = measured_from(scene, order), _strikers(scene, mover, order)
    pay_and_end_turn(scene, mover.id, action)
    if (yield from _begin_move(scene, mover, action, _is_rough(order), strikers)):
        cover_ground(scene, action, order, hexes, others, left_behind=strikers)


def _move_action(name: str, help: str, form: type[MoveOrder]) -> Action:
    return Action(
        name=name,
        help=help,
        form=form,
        resolve=partial(move_resolve, name),
        refusal=partial(move_refusal, name),
        plan=partial(move_plan, name),
        offered=is_standing,
        cost=partial(cost_label, name),
        answers=(*TACTICAL_STRIKE_ANSWERS, *DEFENCE_ANSWERS),
    )


WALK = _move_action("walk", "Move a few hexes; leaving a foe's reach invites a Tactical Strike", MoveOrder)
RUN = _move_action("run", "Move twice as far as a Walk, for 1 CFP", RunOrder)


# Charge


def charge_refusal(scene: Scene, order: ChargeOrder) -> str | None:
    if reason := move_action_refusal(scene, scene[order.actor], "charge"):
        return reason
    return attack_refusal(scene, order.attack(scene, "charge"), hexes_moved=most_hexes(scene, "charge"))


def charge_plan(scene: Scene, order: ChargeOrder) -> Plan:
    mover, plan = scene[order.actor], attack_plan(scene, order.attack(scene, "charge"))
    strikers = strikers_on_approach(scene, mover, order.target)
    if order.rough or strikers:
        plan = plan._replace(notes=(*plan.notes, "The odds are for a Charge that arrives unhurt"))
    return _with_risks(scene, plan, mover, "charge", order.rough, strikers)


def charge_resolve(scene: Scene, order: ChargeOrder) -> Steps[None]:
    mover, target, attack = scene[order.actor], scene[order.target], order.attack(scene, "charge")
    strikers = strikers_on_approach(scene, mover, target.id)
    pay_and_end_turn(scene, mover.id, "charge", attack.weapon)
    if not (yield from _begin_move(scene, mover, "charge", order.rough, strikers)):
        return
    for foe in strikers:
        change_distance(scene, mover, foe, 1)
    change_distance(scene, mover, target, -hexes_to_reach(scene, mover.id, target.id))
    yield from resolve_attack(scene, attack)


CHARGE = Action(
    name="charge",
    help="Move and attack, for 2 CFP",
    form=ChargeOrder,
    resolve=charge_resolve,
    refusal=charge_refusal,
    plan=charge_plan,
    offered=is_standing,
    cost=partial(attack_cost_label, "charge"),
    overt=True,
    answers=DEFENCE_ANSWERS,
)
