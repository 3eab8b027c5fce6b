"""Wait (B363-366), and when it lets a fighter cut in."""

from functools import partial

from tierce_engine import Action, Command, Order, plain, text_field
from tierce_gurps.combat.maneuvers.common import begin_maneuver, grappled_refusal, maneuver_action, say_privately
from tierce_gurps.state import Fighter, Scene

_RESPONSES = ("attack", "all-out", "feint", "beat", "ruse", "ready", "grapple")


class WaitOrder(Order):
    trigger: str = text_field("What for, and what the response will be")


def resolve(scene: Scene, order: WaitOrder) -> None:
    fighter, trigger = begin_maneuver(scene, order.actor, "wait"), plain(order.trigger).rstrip(".")
    say_privately(
        scene, fighter, f"waits{f' ({trigger})' if trigger else ''}; to cut in, begin a line with '{fighter}:'"
    )


def may_interrupt(scene: Scene, fighter: Fighter, action: Action) -> bool:
    status = fighter.status
    if status.maneuver != "wait" or action.name not in _RESPONSES:
        return False
    if action.name == "all-out" and status.defended:
        return False
    return not any(_rolls_delayed_feint(scene, command) for command in scene.open_actions)


def _rolls_delayed_feint(scene: Scene, command: Command) -> bool:
    """A delayed contest and its attack are one action, which no Wait can come between (MA100-101)."""
    if scene.options.delayed_feints and str(command.values.get("option", "")).startswith(("f", "r")):
        return True  # All-Out Attack with a feint or a Ruse
    return any(
        command.actor == (feint.target if feint.defensive else owner.id)
        for owner in scene.fighters
        for feint in owner.status.declared
    )


WAIT = maneuver_action(
    name="wait",
    help="Hold an attack, a feint or a Ready until something happens",
    resolve=resolve,
    form=WaitOrder,
    refusal=partial(grappled_refusal, verb="wait"),
)
