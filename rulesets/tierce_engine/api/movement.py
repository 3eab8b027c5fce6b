"""How a game prices movement on a map, and the route that comes of it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from tierce_engine.model.map import Terrain

if TYPE_CHECKING:
    from tierce_engine.space.hexes import Hex

INTERRUPT = "interrupt"
"""The topic of the question that pauses a move, so that a fighter can cut in."""


class Movement(NamedTuple):
    """What a fighter may spend on one move, and on what. A cost of None forbids that thing.

    `terrain` gives the extra cost of entering a kind of hex, and `through` that of a hex with this fighter in it. Left
    out, terrain costs nothing, and allies and the fallen can be passed but foes cannot. Nobody stops in a standing
    fighter's hex, unless `shares` allows it, whatever `through` says.
    `final_turn` gives the sides that can be turned free at the end, given
    the points spent.
    """

    points: float
    unit: str = "hexes"  # of the points, for messages
    forward: float = 1  # into a front hex, turning to face the way one goes
    sideways: float | None = None  # into any hex, keeping one's facing
    turn: float | None = 0  # for each side
    terrain: Callable[[Terrain], float | None] | None = None
    through: Callable[[Any], float | None] | None = None
    shares: Callable[[Any], bool] | None = None
    final_turn: Callable[[float], int] | None = None
    least: int = 0  # hexes that can be made whatever they cost
    climb: float | None = 1  # the greatest step up or down, in the game's unit of distance
    flying: bool = False  # it crosses pits and whatever is solid but not opaque, and ignores heights


class Stride(NamedTuple):
    """One hex of a route: the facing on entering it, and the points spent by then."""

    hex: "Hex"
    facing: int
    cost: float


class Route(NamedTuple):
    """A way for a fighter to go, and its facing at the end. With a `problem`, only `force` takes it."""

    who: str
    movement: Movement
    start: "Hex"
    strides: tuple[Stride, ...]
    facing: int
    cost: float  # with any that was spent before the move was paused
    problem: str = ""

    @property
    def end(self) -> "Hex":
        return self.strides[-1].hex if self.strides else self.start
