"""Changing the ground."""

from collections.abc import Iterable
from typing import Literal

from tierce_engine.data.records import changed
from tierce_engine.model.map import Ground
from tierce_engine.space.grid import edge_name
from tierce_engine.space.hexes import Hex


def painted(ground: Ground, hexes: Iterable[Hex], mark: str) -> Ground:
    rows = [list(marks) for marks in ground.rows]
    for hex in hexes:
        rows[hex.row][hex.q] = mark
    return changed(ground, rows=tuple("".join(marks) for marks in rows))


def with_edge(ground: Ground, hex: Hex, direction: int, kind: Literal["wall", "door", "open door"] | None) -> Ground:
    """The ground with a wall or a door between a hex and its neighbour, or with None nothing."""
    name = edge_name(hex, direction)
    if kind:
        return changed(ground, edges={**ground.edges, name: kind})
    return changed(ground, edges={edge: other for edge, other in ground.edges.items() if edge != name})
