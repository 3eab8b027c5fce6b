"""Changing the ground."""

from collections.abc import Iterable
from typing import Literal

from tierce_engine.data.records import changed
from tierce_engine.model.map import Ground
from tierce_engine.space.hexes import Hex, edge_name


def painted(ground: Ground, hexes: Iterable[Hex], mark: str) -> Ground:
    rows = [list(marks) for marks in ground.rows]
    for hex in hexes:
        rows[hex.row][hex.q] = mark
    return changed(ground, rows=tuple("".join(marks) for marks in rows))


def with_edges(
    ground: Ground, edges: Iterable[tuple[Hex, int]], kind: Literal["wall", "door", "open door"] | None
) -> Ground:
    """The ground with a wall or a door on that side of each hex, or with None nothing."""
    names = dict.fromkeys(edge_name(hex, direction) for hex, direction in edges)
    if kind:
        return changed(ground, edges={**ground.edges, **dict.fromkeys(names, kind)})
    return changed(ground, edges={edge: other for edge, other in ground.edges.items() if edge not in names})
