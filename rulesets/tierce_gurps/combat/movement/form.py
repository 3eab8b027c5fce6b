"""What the forms of all maneuvers that allow movement have in common."""

from typing import Any, ClassVar

from tierce_engine import Movement, Moving, flag_field, on_map, place_field
from tierce_gurps.combat.movement.allowance import movement_of
from tierce_gurps.state import Maneuver, Scene


def evade_field() -> Any:
    return on_map(flag_field("Go through foes' hexes, with a Quick Contest of DX for each", rare=True, release=2))


class MovingOrder(Moving):
    maneuver: ClassVar[Maneuver]
    # Only some forms make fields of these.
    option: str = ""
    lunge: bool = False
    evade: bool = False
    popup: bool = False
    then: str = ""
    up: int | None = None

    def declared(self) -> tuple[Maneuver, str]:
        """The maneuver that the order begins, and its option."""
        return self.maneuver, self.option

    def in_force(self, scene: Scene) -> tuple[Maneuver, str]:
        """An Extra Attack goes on with the maneuver already chosen."""
        status = scene[self.actor].status
        return (status.maneuver, status.option) if status.attacks_left else self.declared()

    def movement(self, scene: Scene) -> Movement:
        return movement_of(scene, scene[self.actor], *self.in_force(scene), two_steps=self.lunge, up=self.up)


class SteppingOrder(MovingOrder):
    """A maneuver whose movement may come before its action, after it, or both."""

    then: str = place_field("The hex to go to afterwards, with the movement that is left", rare=True, release=2)
