"""Opening or closing a door on a map, which takes a Half Phase."""

from tierce_engine import Action, Order, added_in, place_field
from tierce_hero.state import Scene
from tierce_hero.turns.phases import HALF_PHASE, spend_on_non_attack, timed_action


class DoorOrder(Order):
    door: str = place_field("The door's hex, or the one that it leads to", positional=True)


def _door_action(name: str, *, opening: bool) -> Action:
    def resolve(scene: Scene, order: DoorOrder) -> None:
        scene.space.use_door(order.actor, order.door, opening=opening)
        spend_on_non_attack(scene, order.actor, HALF_PHASE, f"{name}s a door instead")

    return timed_action(
        HALF_PHASE,
        name=added_in(2, name),
        help=f"{name.capitalize()} a door on the map",
        form=DoorOrder,
        resolve=resolve,
        refusal=lambda scene, order: scene.space.door_refusal(order.actor, order.door, opening=opening),
        offered=lambda scene, fighter: scene.space.has_door(fighter, opening=opening),
    )


OPEN, CLOSE = _door_action("open", opening=True), _door_action("close", opening=False)
