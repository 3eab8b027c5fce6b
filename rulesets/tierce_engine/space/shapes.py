"""The hexes of a radius, a cone and a line, with no regard for walls. All sizes are in hexes."""

import math

from tierce_engine.space.hexes import Hex, ring

_HAIR = 1e-9  # a centre that is exactly on the boundary is inside


def radius(centre: Hex, rings: int) -> list[Hex]:
    """The centre and that many rings round it: 1, 7, 19, 37… hexes."""
    return [hex for far in range(rings + 1) for hex in ring(centre, far)]


def cone(origin: Hex, toward: Hex, length: float, width: float) -> list[Hex]:
    """It is a hex wide at its source, and grows evenly to `width` at `length`. The origin is not in it."""
    return _beam(origin, toward, length, 0, width)


def line(origin: Hex, toward: Hex, length: float, width: float = 1) -> list[Hex]:
    return _beam(origin, toward, length, width, width)


def _beam(origin: Hex, toward: Hex, length: float, first_width: float, last_width: float) -> list[Hex]:
    (x0, y0), (x1, y1) = origin.centre, toward.centre
    aim = math.hypot(x1 - x0, y1 - y0)
    if not aim or length <= 0:
        return []
    found = []
    for hex in radius(origin, math.ceil(math.hypot(length, last_width / 2) * 2 / math.sqrt(3))):
        x, y = hex.centre[0] - x0, hex.centre[1] - y0
        along, across = (x * (x1 - x0) + y * (y1 - y0)) / aim, abs(x * (y1 - y0) - y * (x1 - x0)) / aim
        width = max(1, first_width + (last_width - first_width) * along / length)
        if _HAIR < along <= length + _HAIR and across <= width / 2 + _HAIR:
            found.append(hex)
    return found
