"""All-Out Defense (B363-366)."""

from typing import ClassVar

from tierce_engine import Choice
from tierce_gurps.combat.maneuvers.common import begin_maneuver, maneuver_action, option_field, say_privately
from tierce_gurps.combat.movement.form import SteppingOrder
from tierce_gurps.combat.movement.routes import step_route
from tierce_gurps.state import Fighter, Maneuver, Scene


class AllOutDefenceOrder(SteppingOrder):
    maneuver: ClassVar[Maneuver] = "defend"

    option: str = option_field(
        "Which kind",
        Choice("dodge", "+2 to Dodge"),
        Choice("parry", "+2 to Parry"),
        Choice("block", "+2 to Block"),
        Choice("double", "If one defence fails, try another"),
    )


def resolve(scene: Scene, order: AllOutDefenceOrder) -> None:
    gain = "two defences against each blow" if order.option == "double" else f"+2 to {order.option}"
    say_privately(scene, begin_maneuver(scene, order.actor, "defend", order.option), f"defends all-out: {gain}")


def has_double_defence(defender: Fighter) -> bool:
    return defender.status.maneuver == "defend" and defender.status.option == "double"


ALL_OUT_DEFENCE = maneuver_action(
    name="defend",
    help="All-Out Defense",
    resolve=resolve,
    form=AllOutDefenceOrder,
    route=step_route,
    common=True,
    aliases=("aod", "all-out-defence"),
)
