"""Opening or closing a door on a map, which is a Ready maneuver (B363-366)."""

from typing import ClassVar

from tierce_engine import Action, Route, added_in, changed, place_field
from tierce_gurps.combat.maneuvers.common import (
    begin_maneuver,
    has_maneuver_left,
    maneuver_action,
    new_maneuver_refusal,
)
from tierce_gurps.combat.movement.form import MovingOrder
from tierce_gurps.combat.movement.routes import board_of, route_for
from tierce_gurps.state import Maneuver, Scene


class DoorOrder(MovingOrder):
    maneuver: ClassVar[Maneuver] = "ready"

    door: str = place_field("The door's hex, or the one that it leads to", positional=True)


def _door_action(name: str, *, opening: bool) -> Action:
    def route(scene: Scene, order: DoorOrder) -> Route:
        step = board_of(scene).step_to_door(order.actor, order.movement(scene), order.door, opening=opening)
        return route_for(scene, changed(order, to=order.to or step), order.movement(scene))

    def refusal(scene: Scene, order: DoorOrder) -> str:
        return new_maneuver_refusal(scene, order) or scene.space.door_refusal(order.actor, order.door, opening=opening)

    def resolve(scene: Scene, order: DoorOrder) -> None:
        begin_maneuver(scene, order.actor, "ready")
        scene.space.use_door(order.actor, order.door, opening=opening)

    return maneuver_action(
        name=added_in(2, name),
        help=f"{name.capitalize()} a door on the map, as a Ready",
        form=DoorOrder,
        resolve=resolve,
        refusal=refusal,
        route=route,
        offered=lambda scene, fighter: (
            has_maneuver_left(scene, fighter) and scene.space.has_door(fighter, opening=opening)
        ),
    )


OPEN, CLOSE = _door_action("open", opening=True), _door_action("close", opening=False)
