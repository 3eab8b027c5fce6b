"""Cheapest paths. A search goes over hexes and facings, or over hexes alone where turning is free."""

from collections.abc import Callable, Container, Iterator, Mapping
from heapq import heappop, heappush
from typing import NamedTuple

from tierce_engine.api.movement import Movement, Stride
from tierce_engine.model.map import Terrain
from tierce_engine.space.grid import Grid
from tierce_engine.space.hexes import STEPS, Hex, sides_between

_HAIR = 1e-9  # costs may be thirds


class Node(NamedTuple):
    """A place that a search has reached, and how."""

    hex: Hex
    facing: int
    cost: float
    hexes: int = 0
    before: "Node | None" = None

    def strides(self) -> tuple[Stride, ...]:
        found, node = [], self
        while node.before:
            if node.hex != node.before.hex:
                found.append(Stride(node.hex, node.facing, node.cost))
            node = node.before
        return tuple(reversed(found))


def can_afford(movement: Movement, node: Node) -> bool:
    return node.cost <= movement.points + _HAIR or node.hexes <= movement.least


def terrain_cost(movement: Movement, terrain: Terrain) -> float | None:
    """The extra cost of a kind of hex, or None if it cannot be entered."""
    if movement.flying:
        return None if terrain.solid and terrain.opaque else 0
    if terrain.solid or terrain.footing == "none":
        return None
    return movement.terrain(terrain) if movement.terrain else 0


class Search:
    """`crowding` is the extra cost of each hex with someone in it, or None where that bars the way."""

    def __init__(self, grid: Grid, movement: Movement, crowding: Mapping[Hex, float | None]) -> None:
        self.grid, self.movement, self.crowding = grid, movement, crowding
        self._exits: dict[Hex, list[tuple[int, Hex, float]]] = {}
        self._terrain_costs: dict[int, float | None] = {}

    def exits(self, hex: Hex) -> list[tuple[int, Hex, float]]:
        """Each direction in which a hex can be left, the hex there, and its extra cost."""
        if hex not in self._exits:
            self._exits[hex] = found = []
            terrain, barriers, costs = self.grid.terrain, self.grid.barriers, self._terrain_costs
            climb, here = None if self.movement.flying else self.movement.climb, terrain[hex]
            for direction, (dq, dr) in enumerate(STEPS):
                next_hex = Hex(hex.q + dq, hex.r + dr)
                if (there := terrain.get(next_hex)) is None or (barriers and (hex, next_hex) in barriers):
                    continue
                if id(there) not in costs:
                    costs[id(there)] = terrain_cost(self.movement, there)
                extra, crowding = costs[id(there)], self.crowding.get(next_hex, 0)
                if extra is not None and crowding is not None and (there is here or _level(here, there, climb)):
                    found.append((direction, next_hex, extra + crowding))
        return self._exits[hex]

    def nodes(
        self,
        start: Node,
        *,
        estimate: Callable[[Hex], int] | None = None,
        affordable: bool = False,
        within: Container[Hex] | None = None,
        turning_is_free: bool = False,
    ) -> Iterator[Node]:
        """Every place, cheapest first. `estimate` gives the fewest hexes that can be left to go, to steer by."""
        movement = self.movement
        forward, sideways, turn = movement.forward, movement.sideways, movement.turn
        free = turning_is_free or turn == 0
        cheapest = min(forward, forward if sideways is None else sideways)
        waiting: list[tuple[float, float, int, Node]] = [(0, 0, 0, start)]
        best: dict[object, float] = {start.hex if free else (start.hex, start.facing): start.cost}
        count = 0
        while waiting:
            node = heappop(waiting)[-1]
            hex, facing, cost, hexes, _ = node
            if cost > best[hex if free else (hex, facing)]:
                continue
            yield node
            moves = []
            for direction, next_hex, extra in self.exits(hex):
                if within is None or next_hex in within:
                    if free or sides_between(direction, facing) <= 1:
                        moves.append((next_hex, direction, forward + extra))
                    if sideways is not None and not free:
                        moves.append((next_hex, facing, sideways + extra))
            if turn and not free:
                moves += ((hex, (facing + 1) % 6, turn), (hex, (facing - 1) % 6, turn))
            for next_hex, next_facing, price in moves:
                place, total = next_hex if free else (next_hex, next_facing), cost + price
                if total >= best.get(place, total + 1):
                    continue
                after = Node(next_hex, next_facing, total, hexes + (next_hex != hex), node)
                # The hex that can always be made is no licence to turn without end.
                if affordable and total > movement.points + _HAIR and (next_hex == hex or after.hexes > movement.least):
                    continue
                best[place], count = total, count + 1
                left = cheapest * estimate(next_hex) if estimate else 0
                heappush(waiting, (total + left, left, count, after))


def _level(here: Terrain, there: Terrain, climb: float | None) -> bool:
    return climb is None or abs(there.height - here.height) <= climb or "stairs" in (here.footing, there.footing)
