"""Cheapest paths. A search goes over hexes and facings, or over hexes alone where turning is free."""

import math
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from tierce_engine.api.movement import Movement, Stride
from tierce_engine.model.map import Terrain
from tierce_engine.space.grid import Grid
from tierce_engine.space.hexes import Hex, sides_between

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
    """The hexes that can always be made include the turns that they need, but no turn after them."""
    if node.cost <= movement.points + _HAIR:
        return True
    return node.hexes <= movement.least and not (node.before and node.before.hex == node.hex)


def terrain_cost(movement: Movement, terrain: Terrain) -> float | None:
    """The extra cost of a kind of hex, or None if it cannot be entered."""
    if movement.flying:
        return None if terrain.solid and terrain.opaque else 0
    if terrain.solid or terrain.footing == "none":
        return None
    return movement.terrain(terrain) if movement.terrain else 0


class Search:
    """`crowding` is the extra cost of each hex with someone in it, or None where that bars the way.

    The `dead_ends` can be entered but not passed through.
    """

    def __init__(
        self, grid: Grid, movement: Movement, crowding: Mapping[Hex, float | None], dead_ends: Container[Hex] = ()
    ) -> None:
        self.grid, self.movement, self.crowding, self.dead_ends = grid, movement, crowding, dead_ends
        self._exits: dict[Hex, list[tuple[int, Hex, float]]] = {}
        self._terrain_costs: dict[int, float | None] = {}

    def exits(self, hex: Hex) -> list[tuple[int, Hex, float]]:
        """Each direction in which a hex can be left, the hex there, and its extra cost."""
        if hex not in self._exits:
            found = self._exits.setdefault(hex, [])
            if hex in self.dead_ends:
                return found
            costs, here = self._terrain_costs, self.grid.terrain[hex]
            climb = None if self.movement.flying else self.movement.climb
            for direction, next_hex, there in self.grid.ways_out(hex):
                if id(there) not in costs:
                    costs[id(there)] = terrain_cost(self.movement, there)
                extra, crowding = costs[id(there)], self.crowding.get(next_hex, 0)
                if extra is not None and crowding is not None and (there is here or _level(here, there, climb)):
                    found.append((direction, next_hex, extra + crowding))
        return self._exits[hex]

    def joins(self, start: Hex, goals: Iterable[Hex]) -> bool:
        """Whether there is any way. It spreads from both ends in turn, so that a sealed room is soon found out."""
        ahead, behind = [start], list(goals)
        reached, leads = {start}, set(behind)
        for here, there in zip(ahead, behind, strict=False):
            if here in leads or there in reached:
                return True
            for _, hex, _ in self.exits(here):
                if hex not in reached:
                    reached.add(hex)
                    ahead.append(hex)
            for direction, hex in enumerate(there.neighbours()):
                is_new = hex not in leads and hex in self.grid.terrain
                if is_new and (direction + 3) % 6 in [way for way, _, _ in self.exits(hex)]:
                    leads.add(hex)
                    behind.append(hex)
        return not reached.isdisjoint(leads)

    def nodes(
        self,
        starts: Sequence[Node],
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
        least, points = (movement.least, movement.points + _HAIR) if affordable else (0, math.inf)
        waiting: list[tuple[float, float, int, object, Node]] = []
        best: dict[object, float] = {}
        order = count()

        def offer(hex: Hex, facing: int, cost: float, hexes: int, before: Node | None) -> None:
            # Among the hexes that can always be made, a dearer way may go further, or be the only one that can end.
            stage = (hexes, cost > points and before and before.hex == hex) if hexes < least else None
            place = hex, 0 if free else facing, stage
            if cost < best.get(place, math.inf):
                best[place], left = cost, cheapest * estimate(hex) if estimate else 0
                heappush(waiting, (cost + left, left, next(order), place, Node(hex, facing, cost, hexes, before)))

        for start in starts:
            offer(*start)
        while waiting:
            _, _, _, place, node = heappop(waiting)
            hex, facing, cost, hexes, _ = node
            if cost > best[place]:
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
                if cost + price <= points or hexes < least:
                    offer(next_hex, next_facing, cost + price, hexes + (next_hex != hex), node)


def _level(here: Terrain, there: Terrain, climb: float | None) -> bool:
    return climb is None or abs(there.height - here.height) <= climb or "stairs" in (here.footing, there.footing)
