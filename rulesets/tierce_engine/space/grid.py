"""A map's ground, indexed for quick questions about terrain and lines of sight."""

from tierce_engine.data.errors import Refusal
from tierce_engine.model.map import DIRECTIONS, Ground, Position, Terrain
from tierce_engine.space.hexes import Hex, body, column_name, lines
from tierce_engine.space.sight import field_of_view
from tierce_engine.space.terrain import UNSEEN, UNSEEN_TERRAIN, USUAL_TERRAIN

_LINES_KEPT, _VIEWS_KEPT = 50_000, 500


def edge_name(hex: Hex, direction: int) -> str:
    """Each edge has one name, by the hex that has it to the n, ne or se."""
    if direction >= 3:
        hex, direction = hex.step(direction), direction - 3
    return f"{hex} {DIRECTIONS[direction]}"


def sides_of(edge: str) -> tuple[Hex, Hex]:
    name, direction = edge.split()
    hex = Hex.named(name)
    return hex, hex.step(DIRECTIONS.index(direction))


def hexes_under(position: Position) -> tuple[Hex, ...]:
    head = Hex.named(position.hex)
    return (head,) if position.size == 1 else body(head, DIRECTIONS.index(position.facing), position.size)


class Grid:
    def __init__(self, ground: Ground) -> None:
        self.height, self.width = len(ground.rows), len(ground.rows[0])
        self.legend = {**USUAL_TERRAIN, **ground.legend, UNSEEN: UNSEEN_TERRAIN}
        self.terrain: dict[Hex, Terrain] = {
            Hex(column, row - column // 2): self.legend[mark]
            for row, marks in enumerate(ground.rows)
            for column, mark in enumerate(marks)
        }
        self.opaque = {hex for hex, terrain in self.terrain.items() if terrain.opaque}
        pairs = [sides_of(edge) for edge, kind in ground.edges.items() if kind != "open door"]
        self.barriers = {*pairs, *((other, one) for one, other in pairs)}
        self.is_open = not (self.opaque or self.barriers)  # so everyone has a line to everywhere
        self._lines: dict[tuple[Hex, Hex], bool] = {}
        self._views: dict[Hex, tuple[int, ...]] = {}

    def hex_named(self, name: str) -> Hex:
        hex = Hex.named(name)
        if hex not in self.terrain:
            raise Refusal(f"{hex} is off the map, which runs from 1a to {self.height}{column_name(self.width - 1)}.")
        return hex

    def is_clear(self, start: Hex, path: list[Hex]) -> bool:
        """Whether nothing blocks sight before the last hex of a path."""
        if not self.opaque.isdisjoint(path[:-1]):
            return False
        return not self.barriers or self.barriers.isdisjoint(zip([start, *path], path, strict=False))

    def clear_paths(self, start: Hex, end: Hex) -> list[list[Hex]]:
        return [path for path in lines(start, end) if self.is_clear(start, path)]

    def has_line(self, start: Hex, end: Hex) -> bool:
        if self.is_open:
            return True
        if (start, end) not in self._lines:
            if len(self._lines) > _LINES_KEPT:
                self._lines.clear()
            self._lines[start, end] = bool(self.clear_paths(start, end))
        return self._lines[start, end]

    def can_see(self, eye: Position, figure: Position) -> bool:
        """Whether there is a clear line from one figure's head to any hex of another."""
        start = Hex.named(eye.hex)
        return any(self.has_line(start, hex) for hex in hexes_under(figure))

    def view_from(self, hex: Hex) -> tuple[int, ...]:
        """For each row, a bit for each hex of which any part can be seen."""
        if hex not in self._views:
            if len(self._views) > _VIEWS_KEPT:
                self._views.clear()
            rows = [0] * self.height
            for q, r in field_of_view(hex, self.terrain, self.opaque, self.barriers):
                rows[r + q // 2] |= 1 << q
            self._views[hex] = tuple(rows)
        return self._views[hex]
