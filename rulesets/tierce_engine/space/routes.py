"""Choosing a route from an order's `to`, `via` and `face`. It goes by what the mover's side knows."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from tierce_engine.api.movement import Movement, Route
from tierce_engine.data.errors import Refusal
from tierce_engine.model.map import DIRECTIONS
from tierce_engine.model.state import AnyFighter
from tierce_engine.secrecy.terrain import SeenHexes, terrain_seen
from tierce_engine.space.hexes import NAME, Hex, body, sides_between
from tierce_engine.space.paths import Node, Search, can_afford, terrain_cost

if TYPE_CHECKING:
    from tierce_engine.space.hex_map import HexMap

_PLACES_SEARCHED = 3_000  # with facings, before a long way is first found without them


class Planner:
    def __init__(self, board: "HexMap", mover: AnyFighter, movement: Movement) -> None:
        scene = board.scene
        self.board, self.mover, self.movement = board, mover, movement
        self.size = board.state.positions[mover.id].size
        crowding: dict[Hex, float | None] = {}
        self.taken: dict[Hex, AnyFighter] = {}
        for other in board.known_to(mover):
            is_out = scene.rules.is_out(other)
            passing = 0 if is_out or other.side == mover.side else None
            extra = movement.through(other) if movement.through else passing
            may_stop = is_out or bool(movement.shares and movement.shares(other))
            for hex in board.hexes_of(other):
                before = crowding.get(hex, 0)
                crowding[hex] = None if extra is None or before is None else before + extra
                if not may_stop:
                    self.taken[hex] = other
        self.search = Search(board.grid, movement, crowding)
        paused = board.state.moves.get(mover.id)
        self.passed = paused.path if paused else ()
        spent, hexes = (paused.spent, len(paused.path) - 1) if paused else (0, 0)
        self.start = Node(board.hex_of(mover), board.facing_of(mover), spent, hexes)

    def reachable(self) -> dict[Hex, float]:
        costs: dict[Hex, float] = {}
        for node in self.search.nodes(self.start, affordable=True):
            if node.hex not in costs and self._may_stop(node.hex, node.facing):
                costs[node.hex] = node.cost
        costs.pop(self.start.hex, None)
        return costs

    def route(
        self,
        to: str,
        via: Sequence[str],
        face: str,
        target: AnyFighter | None,
        reach: Collection[int] | None,
        prefer: Callable[[Hex], float] | None,
    ) -> Route:
        """A player's fighter keeps to ground that the side has seen if it can, as the player's own preview does."""
        board = self.board
        if self.mover.player and (seen := terrain_seen(board.scene.fight, (self.mover.side,))):
            try:
                if not (route := self._route(to, via, face, target, reach, prefer, SeenHexes(seen))).problem:
                    return route
            except Refusal:
                pass
        return self._route(to, via, face, target, reach, prefer, None)

    def _route(
        self,
        to: str,
        via: Sequence[str],
        face: str,
        target: AnyFighter | None,
        reach: Collection[int] | None,
        prefer: Callable[[Hex], float] | None,
        within: Container[Hex] | None,
    ) -> Route:
        board, node = self.board, self.start
        for name in via:
            if name not in self.passed:
                waypoint = self._enterable(name)
                node = self._cheapest(node, waypoint.distance, _at(waypoint), within, f"to {waypoint}")
        toward = board.scene[to] if to and not NAME.fullmatch(to) else None
        looked_at = board.hex_of(target or toward or self.mover)

        def wanted_facing(end: Node) -> int:
            if face:
                return DIRECTIONS.index(face)
            return end.hex.direction_to(looked_at) if (target or toward) and end.hex != looked_at else end.facing

        if to and not toward:
            estimate, arrived, where = self._goal_hex(to)
        elif toward:
            estimate, arrived, where = self._goal_near(toward, reach if reach and toward is target else (1,))
        elif target and reach is not None:
            estimate, arrived, where = self._goal_near(target, reach)
        else:
            estimate, arrived, where = node.hex.distance, _at(node.hex), f"to {node.hex}"
        end = self._best_affordable(node, estimate, arrived, wanted_facing, prefer, within)
        if end is None:
            end = self._cheapest(node, estimate, lambda one: arrived(one) and self._fits(one), within, where)
            if toward:
                end = self._as_far_as_affordable(end, node)
        return self._finished(end, wanted_facing(end), insists=bool(face), where=where)

    # Goals

    def _enterable(self, name: str) -> Hex:
        hex = self.board.grid.hex_named(name)
        terrain = self.board.grid.terrain[hex]
        if terrain_cost(self.movement, terrain) is None:
            raise Refusal(f"{self.mover} cannot enter {hex} ({terrain.name}).")
        return hex

    def _goal_hex(self, name: str) -> tuple[Callable[[Hex], int], Callable[[Node], bool], str]:
        goal = self._enterable(name)
        if goal in self.taken and goal != self.start.hex:
            raise Refusal(f"{self.taken[goal]} is in {goal}.")
        return goal.distance, _at(goal), f"to {goal}"

    def _goal_near(
        self, other: AnyFighter, reach: Collection[int]
    ) -> tuple[Callable[[Hex], int], Callable[[Node], bool], str]:
        theirs, longest, grid = self.board.hexes_of(other), max(reach), self.board.grid

        def estimate(hex: Hex) -> int:
            return max(0, min(map(hex.distance, theirs)) - longest)

        def arrived(node: Node) -> bool:
            return any(node.hex.distance(hex) in reach and grid.has_line(hex, node.hex) for hex in theirs)

        return estimate, arrived, f"to reach {other}"

    def _may_stop(self, hex: Hex, facing: int) -> bool:
        if self.size == 1:
            return hex not in self.taken
        terrain = self.board.grid.terrain
        hexes = body(hex, facing, self.size)
        return all(one in terrain and not terrain[one].opaque and one not in self.taken for one in hexes)

    def _fits(self, node: Node) -> bool:
        return node.hex == self.start.hex or self._may_stop(node.hex, node.facing)

    # Searching

    def _best_affordable(
        self,
        start: Node,
        estimate: Callable[[Hex], int],
        arrived: Callable[[Node], bool],
        wanted_facing: Callable[[Node], int],
        prefer: Callable[[Hex], float] | None,
        within: Container[Hex] | None,
    ) -> Node | None:
        """The cheapest arrival that can end with the wanted facing, or else the one that comes nearest to it."""
        movement = self.movement
        cheapest = min(movement.forward, movement.sideways or movement.forward)
        if not can_afford(movement, start):
            return None
        best: tuple[tuple[float, int, float], Node] | None = None
        for node in self.search.nodes(start, estimate=estimate, affordable=True, within=within):
            left = estimate(node.hex)
            if node.cost + cheapest * left > movement.points + 1 and start.hexes + estimate(start.hex) > movement.least:
                break
            if not left and arrived(node) and self._fits(node):
                short = max(0, sides_between(node.facing, wanted_facing(node)) - self._free_turn(node))
                if not (short or prefer):
                    return node
                score = (-prefer(node.hex) if prefer else 0, short, node.cost)
                best = (score, node) if best is None or score < best[0] else best
        return best[1] if best else None

    def _cheapest(
        self,
        start: Node,
        estimate: Callable[[Hex], int],
        arrived: Callable[[Node], bool],
        within: Container[Hex] | None,
        where: str,
    ) -> Node:
        """The cheapest arrival at any price."""
        search = self.search
        found = _first(islice(search.nodes(start, estimate=estimate, within=within), _PLACES_SEARCHED), arrived)
        if found is None:
            found = _first(search.nodes(start, estimate=estimate, within=within, turning_is_free=True), arrived)
            if found and self.movement.turn != 0:
                way = {start.hex, *(stride.hex for stride in found.strides())}
                found = _first(search.nodes(start, estimate=estimate, within=way), arrived)
        if found is None:
            raise Refusal(f"{self.mover} has no way {where}.")
        return found

    def _as_far_as_affordable(self, end: Node, start: Node) -> Node:
        """The last hex of a way at which the mover can stop, as it was entered."""
        while end is not start and end.before:
            if end.hex != end.before.hex and can_afford(self.movement, end) and self._fits(end):
                break
            end = end.before
        return end

    def _free_turn(self, node: Node) -> int:
        return self.movement.final_turn(node.cost) if self.movement.final_turn else 3

    def _finished(self, end: Node, wanted: int, *, insists: bool, where: str) -> Route:
        movement, facing, problem = self.movement, wanted, ""
        if not can_afford(movement, end):
            problem = f"It takes {end.cost:g} {movement.unit} {where}, and {self.mover} has {movement.points:g}."
        elif sides_between(end.facing, wanted) > (free := self._free_turn(end)):
            if insists:
                problem = f"{self.mover} cannot also turn to face {DIRECTIONS[wanted]}."
            else:
                facing = (end.facing + (free if (wanted - end.facing) % 6 <= 3 else -free)) % 6
        if facing != end.facing and self.size > 1 and not self._may_stop(end.hex, facing):
            problem = problem or (f"{self.mover} has no room to face {DIRECTIONS[facing]}." if insists else "")
            facing = facing if problem else end.facing
        return Route(self.mover.id, movement, self.start.hex, end.strides(), facing, end.cost, problem)


def _at(goal: Hex) -> Callable[[Node], bool]:
    return lambda node: node.hex == goal


def _first(nodes: Iterable[Node], arrived: Callable[[Node], bool]) -> Node | None:
    found: Iterator[Node] = filter(arrived, nodes)
    return next(found, None)
