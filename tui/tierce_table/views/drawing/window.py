"""The part of a map that is drawn, and where each of its hexes falls among the characters."""

from math import ceil
from typing import Literal, NamedTuple, get_args

from tierce_engine.space.hexes import Hex
from tierce_table.views.messages import MapView

Zoom = Literal["near", "far", "whole"]
"""Outlined hexes; a line for each row; or as many hexes to a character as it takes to fit them all."""

ZOOMS: tuple[Zoom, ...] = get_args(Zoom)


class Window(NamedTuple):
    """`top` and `left` count hexes from 0. The first line holds the columns' names, and the `margin` the rows'."""

    zoom: Zoom
    top: int
    left: int
    rows: int
    columns: int
    margin: int
    pitch: int  # characters from one column to the next
    down: int = 1  # rows to a line
    across: int = 1  # columns to a character

    @property
    def size(self) -> tuple[int, int]:
        """In characters and lines."""
        if self.zoom == "near":
            return self.margin + self.pitch * self.columns + 1, 2 * self.rows + 2
        return self.margin + self.pitch * ceil(self.columns / self.across), 1 + ceil(self.rows / self.down)

    def holds(self, hex: Hex) -> bool:
        return 0 <= hex.q - self.left < self.columns and 0 <= hex.row - self.top < self.rows

    def corner(self, hex: Hex) -> tuple[int, int]:
        """The top left character of a hex, with its outline if it has one."""
        x, row = self.margin + self.pitch * ((hex.q - self.left) // self.across), hex.row - self.top
        return x, 1 + (2 * row + hex.q % 2 if self.zoom == "near" else row // self.down)

    def hex_at(self, x: int, y: int) -> Hex | None:
        if self.zoom == "near":
            x = min(x, self.size[0] - 2) if x < self.size[0] else x  # the last outline belongs to the last column
        column = self.left + (x - self.margin) // self.pitch * self.across
        row = (y - 1 - column % 2) // 2 if self.zoom == "near" else (y - 1) * self.down
        hex = Hex.at(self.top + row, column)
        return hex if self.holds(hex) else None

    def side_at(self, hex: Hex, x: int, y: int) -> str:
        """The side of an outlined hex that one of its characters is on or nearest to."""
        left, top = self.corner(hex)
        if self.zoom != "near":
            return ""
        if x - left in (0, self.pitch):
            return ("nw", "sw")[y - top] if x == left else ("ne", "se")[y - top]
        return ("n", "s")[y - top]


def window_on(map: MapView, zoom: Zoom, width: int, height: int, top: int = 0, left: int = 0) -> Window:
    """As much of the map as fits in so many characters and lines, from as near to `top` and `left` as it can be."""
    all_rows, all_columns = len(map.rows), len(map.rows[0])
    margin = len(str(all_rows)) + 1
    room, lines = max(1, width - margin), max(1, height - 1)
    if zoom == "whole":
        down, across = ceil(all_rows / lines), ceil(all_columns / room)
        pitch = 2 if down == 1 and 2 * all_columns <= room else 1
        return Window(zoom, 0, 0, all_rows, all_columns, margin, pitch, down, across)
    pitch, rows, columns = (4, (lines - 1) // 2, (room - 1) // 4) if zoom == "near" else (3, lines, room // 3)
    rows, columns = max(1, min(rows, all_rows)), max(1, min(columns, all_columns))
    top, left = max(0, min(top, all_rows - rows)), max(0, min(left, all_columns - columns))
    return Window(zoom, top, left, rows, columns, margin, pitch)
