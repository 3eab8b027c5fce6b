"""Steps and Move Actions, with their fatigue and the Tactical Strikes that they invite."""

from tierce_engine import (
    Ask,
    Option,
    Order,
    Plan,
    Roll,
    Steps,
    ask,
    choice_field,
    flag_field,
    number_field,
    roll,
    spend_points,
    target_field,
)
from tierce_sagatafl import melee, odds
from tierce_sagatafl.costs import NO_REACTION, ap_for, offer, price_tag, reaction, unaffordable
from tierce_sagatafl.defence import in_hand
from tierce_sagatafl.options import Fighter, Scene
from tierce_sagatafl.orders import BlowOrder
from tierce_sagatafl.rolls import pool_roll, suffers
from tierce_sagatafl.sally import Sally, first_roll
from tierce_sagatafl.weapons import BASH

FATIGUE = {"walk": 0, "run": 1, "charge": 2}
_ROUGH = "Over bad footing: fall Prone unless a Balance roll succeeds"


class MoveOrder(Order):
    target: str = target_field("Toward or away from whom; with nobody, the distances stay", required=False)
    direction: str = choice_field("Which way; toward, if someone is named", ("toward", "away"), default="")
    hexes: int | None = number_field(
        "How far; by default one Step, or a whole Move", None, low=1, high=100, positional=True
    )


class RunOrder(MoveOrder):
    rough: bool = flag_field(_ROUGH, rare=True)


class ChargeOrder(BlowOrder):
    rough: bool = flag_field(_ROUGH, rare=True)


def fatigue_for(fighter: Fighter, action: str) -> int:
    """The third Move Action of a Round tires by 1 more, and the fourth by 3."""
    return FATIGUE[action] + (0, 0, 1, 3)[min(3, fighter.status.moves)]


def reach_of(scene: Scene, action: str) -> int:
    options = scene.options
    return {"step": 1, "walk": options.walk_hexes, "run": options.run_hexes, "charge": options.charge_hexes}[action]


def cannot_move(scene: Scene, fighter: Fighter, action: str) -> str | None:
    if fighter.status.prone:
        return f"{fighter} is Prone, and must stand first."
    if action == "step":
        return None
    if suffers(scene, fighter, "blind"):
        return f"{fighter} is Blind, and moves by Steps only."
    if fighter.status.moves >= scene.options.most_moves:
        return f"{fighter} has taken {fighter.status.moves} Move Actions, the most in one Round."
    if (fatigue := fatigue_for(fighter, action)) > fighter.status.cfp:
        return f"That costs {fatigue} CFP, and {fighter} has {fighter.status.cfp}."
    return None


def _engaged(scene: Scene, fighter: Fighter, *also: str) -> list[Fighter]:
    """The foes in reach. Where no distance is set, only those who last went for this fighter count, and `also`."""
    return [
        foe
        for foe in scene.foes(fighter)
        if not melee.gap(scene, fighter.id, foe.id)
        and (foe.foe == fighter.id or foe.id in also or scene.distance(fighter, foe) is not None)
    ]


def _marks(scene: Scene, order: MoveOrder) -> list[Fighter]:
    """Whom the move is measured from: the one named, or for a bare direction every foe."""
    if order.target:
        return [scene[order.target]]
    return scene.foes(order.actor) if order.direction else []


def _times(action: str, order: MoveOrder) -> int:
    """Steps are paid for by the hex."""
    return order.hexes or 1 if action == "step" else 1


def refuse_move(action: str, scene: Scene, order: MoveOrder) -> str | None:
    actor = scene[order.actor]
    if order.target == actor.id:
        return f"{actor} needs someone else to move toward or away from."
    if action != "step" and (order.hexes or 0) > reach_of(scene, action):
        return f"A {action.title()} covers at most {reach_of(scene, action)} hexes."
    return cannot_move(scene, actor, action) or unaffordable(scene, actor, action, times=_times(action, order))


def _strikers(scene: Scene, action: str, order: MoveOrder) -> list[Fighter]:
    """The foes whose reach a Move Action leaves."""
    actor, marks = scene[order.actor], _marks(scene, order)
    if action == "step" or not marks:
        return []
    if order.direction != "away":
        return _left_behind(scene, actor, order.target)
    return _engaged(scene, actor, actor.foe, order.target)


def _left_behind(scene: Scene, actor: Fighter, goal: str) -> list[Fighter]:
    """Making for someone out of reach means leaving those who are in it."""
    return _engaged(scene, actor) if goal and melee.gap(scene, actor.id, goal) else []


def _footing(scene: Scene, fighter: Fighter) -> Roll:
    made = pool_roll(scene, fighter, "balance", "minds the footing", "Balance", fighter.sheet.balance, safe=True)
    return made._replace(margin="never")


def _with_move(scene: Scene, plan: Plan, actor: Fighter, action: str, rough: bool, strikers: list[Fighter]) -> Plan:
    fatigue = fatigue_for(actor, action)
    return plan._replace(
        rolls=(_footing(scene, actor), *plan.rolls) if rough else plan.rolls,
        cost=plan.cost + (f", {fatigue} CFP of {actor.status.cfp}" if fatigue else ""),
        notes=(*plan.notes, *(f"{foe} may make a Tactical Strike" for foe in strikers if in_hand(foe))),
    )


def plan_move(action: str, scene: Scene, order: MoveOrder) -> Plan:
    actor = scene[order.actor]
    plan = Plan(cost=price_tag(scene, actor, action, times=_times(action, order)))
    if action == "step":
        return plan
    rough = isinstance(order, RunOrder) and order.rough
    return _with_move(scene, plan, actor, action, rough, _strikers(scene, action, order))


def _set_out(scene: Scene, actor: Fighter, action: str, rough: bool, strikers: list[Fighter]) -> Steps[bool]:
    """Pay a Move Action's fatigue and run its risks. Returns whether the fighter is still on its feet."""
    fatigue, status = fatigue_for(actor, action), actor.status
    scene.update(actor, moves=status.moves + 1, cfp=max(0, status.cfp - fatigue))
    for foe in strikers:
        yield from _tactical_strike(scene, scene[foe], actor)
        now = scene[actor].status
        if now.state != "fighting" or (now.prone and not status.prone):
            return False
    if rough:
        rolled = yield from roll(_footing(scene, scene[actor]))
        scene.say_roll(f"{actor} crosses bad footing", rolled, "safely" if rolled.success else "falls Prone")
        if not rolled.success:
            scene.update(actor, prone=True)
        return rolled.success
    return True


def _tactical_strike(scene: Scene, foe: Fighter, mover: Fighter) -> Steps[None]:
    known, weapon = scene.known_to((foe.side,)), in_hand(foe)
    weapons = ({"strike": weapon} if weapon else {}) | ({"bash": BASH} if foe.sheet.has_shield else {})
    sallies = {name: Sally(foe.id, mover.id, "tactical-strike", one) for name, one in weapons.items()}
    costs = {name: ap_for(known, foe, "tactical-strike", one) for name, one in weapons.items()}

    def option(name: str) -> Option:
        return reaction(foe, name, costs[name])._replace(roll=lambda flags: first_roll(known, sallies[name]))

    prompt = f"{mover} leaves {foe} a Tactical Strike. {offer(foe, costs)}"
    answer = yield from ask(Ask(foe.id, "tactical strike", prompt, (*map(option, weapons), NO_REACTION)))
    if answer.name in sallies:
        melee.pay(scene, sallies[answer.name])
        yield from melee.strike(scene, sallies[answer.name])


def _shift_distance(scene: Scene, actor: Fighter, other: Fighter, hexes: int) -> int:
    """Move that many hexes away, or toward if it is negative. Returns the new distance."""
    was = melee.gap(scene, actor.id, other.id) + 1
    if (now := max(1, was + hexes)) != was:
        scene.set_distance(actor, other, now)
    return now


def move(action: str, scene: Scene, order: MoveOrder) -> Steps[None]:
    actor, hexes = scene[order.actor], order.hexes or reach_of(scene, action)
    marks, strikers = _marks(scene, order), _strikers(scene, action, order)
    spend_points(scene, actor, ap_for(scene, actor, action) * _times(action, order))
    scene.end_turn()
    if action != "step":
        rough = isinstance(order, RunOrder) and order.rough
        if not (yield from _set_out(scene, actor, action, rough, strikers)):
            return
    away = order.direction == "away"
    apart = {one.id: _shift_distance(scene, actor, one, hexes if away else -hexes) for one in marks}
    for foe in strikers:
        if foe.id not in apart:
            _shift_distance(scene, actor, foe, hexes if away else min(hexes, 1))
    said = f"{actor} {action}s"
    if order.target:
        said += f" {'away from' if away else 'toward'} {scene[order.target]}"
    elif order.direction:
        said += " away" if away else " closer"
    if apart:
        nearest = min(apart.values())
        said += ": in reach" if nearest == 1 else f": {nearest} hexes apart"
    scene.say(f"{said}.")


def refuse_charge(scene: Scene, order: ChargeOrder) -> str | None:
    return cannot_move(scene, scene[order.actor], "charge") or melee.refusal(
        scene, order.sally(scene, "charge"), reach_of(scene, "charge")
    )


def plan_charge(scene: Scene, order: ChargeOrder) -> Plan:
    actor, plan = scene[order.actor], odds.plan(scene, order.sally(scene, "charge"))
    strikers = _left_behind(scene, actor, order.target)
    if order.rough or strikers:
        plan = plan._replace(notes=(*plan.notes, "The odds are for a Charge that arrives unhurt"))
    return _with_move(scene, plan, actor, "charge", order.rough, strikers)


def charge(scene: Scene, order: ChargeOrder) -> Steps[None]:
    actor, target, sally = scene[order.actor], scene[order.target], order.sally(scene, "charge")
    strikers = _left_behind(scene, actor, target.id)
    melee.pay(scene, sally)
    scene.end_turn()
    if (yield from _set_out(scene, actor, "charge", order.rough, strikers)):
        for foe in strikers:
            _shift_distance(scene, actor, foe, 1)
        _shift_distance(scene, actor, target, -melee.gap(scene, actor.id, target.id))
        yield from melee.strike(scene, sally)
