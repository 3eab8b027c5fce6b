"""What every maneuver shares: when one can be begun, and how it takes up the turn (B363-366)."""

from collections.abc import Callable
from typing import Any, TypeVar

from tierce_engine import Action, Choice, Order, Steps, choice_field
from tierce_gurps.combat.grappling.grips import is_pinned
from tierce_gurps.combat.injury.collapse import keep_going, stay_conscious
from tierce_gurps.combat.movement.close_combat import EVADE_ANSWERS
from tierce_gurps.combat.movement.form import MovingOrder
from tierce_gurps.combat.movement.routes import afterwards_refusal, finish_moving, set_off
from tierce_gurps.state import Fighter, Maneuver, Scene, incapacity, is_stunned

OrderT = TypeVar("OrderT", bound=Order)


def option_field(help: str, *choices: Choice, required: bool = True) -> Any:
    return choice_field(help, choices, positional=True, required=required, default=None if required else "")


def begin_maneuver(scene: Scene, who: Fighter | str, maneuver: Maneuver, option: str = "", **status: Any) -> Fighter:
    """Make a maneuver this turn's."""
    return scene.update(who, maneuver=maneuver, option=option, **status)


def say_privately(scene: Scene, fighter: Fighter, text: str) -> None:
    """Log a maneuver that foes cannot tell from any other quiet one."""
    scene.say(f"{fighter} {text}.", known_to=scene.side_of(fighter), cover=f"{fighter} holds back.")


def stunned_or_pinned_refusal(fighter: Fighter) -> str:
    """Why a fighter can do next to nothing. One can be stunned in mid-turn, by a Wait or by the game master."""
    if incapacity(fighter) not in ("", "stunned"):
        return f"{fighter} can only pass: {incapacity(fighter)}."
    if is_stunned(fighter):
        return f"{fighter} is stunned, and can only pass."
    return f"{fighter} is pinned, and can only try to escape." if is_pinned(fighter) else ""


def new_maneuver_refusal(scene: Scene, order: Order) -> str:
    """Why the fighter cannot begin a new maneuver."""
    fighter = scene[order.actor]
    if fighter.status.attacks_left:
        return f"{fighter} is in the middle of an attack. Attack again, or pass."
    return stunned_or_pinned_refusal(fighter)


def grappled_refusal(scene: Scene, order: Order, verb: str) -> str:
    """As `new_maneuver_refusal`, for a maneuver that a grappled fighter cannot take."""
    fighter = scene[order.actor]
    return new_maneuver_refusal(scene, order) or (
        f"{fighter} is grappled, and cannot {verb}." if fighter.status.grips else ""
    )


def has_maneuver_left(scene: Scene, fighter: Fighter) -> bool:
    """Whether the turn's maneuver is still to be chosen."""
    return not fighter.status.attacks_left


def _berserk_refusal(scene: Scene, order: Order, action: str) -> str:
    if not scene[order.actor].status.berserk:
        return ""
    from tierce_gurps.monsters.berserk import berserk_refusal

    return berserk_refusal(scene[order.actor], action)


def maneuver_action(*, name: str, resolve: Callable[[Scene, OrderT], Steps[None] | None], **fields: Any) -> Action:
    """An action that takes the turn. A badly hurt or exhausted fighter must first roll to act at all."""

    def take_turn(scene: Scene, order: OrderT) -> Steps[None]:
        fighter = scene[order.actor]
        if fighter.status.untested and not (yield from stay_conscious(scene, fighter)):
            scene.end_turn()
            return
        exhausted = fighter.status.fp <= 0 < fighter.sheet.derived.fp
        if exhausted and not fighter.status.attacks_left and not (yield from keep_going(scene, fighter)):
            scene.end_turn()
            return
        yield from resolve(scene, order) or ()
        if isinstance(order, MovingOrder) and scene.space.map:
            yield from finish_moving(scene, order)
        if not scene[fighter].status.attacks_left:
            scene.end_turn()

    fields = {"refusal": new_maneuver_refusal, "offered": has_maneuver_left} | fields
    usual_refusal = fields["refusal"]
    fields["refusal"] = lambda scene, order: _berserk_refusal(scene, order, name) or usual_refusal(scene, order)
    if "route" in fields:
        own_refusal = fields["refusal"]
        fields["refusal"] = lambda scene, order: own_refusal(scene, order) or afterwards_refusal(scene, order)
        fields |= {"sets_off": set_off, "answers": (*fields.get("answers", ()), *EVADE_ANSWERS)}
    return Action(name=name, resolve=take_turn, **fields)
