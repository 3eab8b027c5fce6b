"""All that can be seen from one hex, found by casting shadows ring by ring.

A bearing is a fraction of the way along one side of the rings. The hex `along` a ring that is `far` out covers the
bearings within half a hex of `along / far`, which is just how `hexes.lines` picks its hexes. So a hex is lit wherever
a clear line enters it.

Hexes are numbered so that a straight run of them is a slice, which keeps a large open map quick.
"""

import math
from collections.abc import Collection, Iterable

from tierce_engine.space.hexes import STEPS, Hex, sides_of

Bearings = list[tuple[float, float]]

PART, CENTRE = 1, 3  # how much of a hex is seen; the union of two views is their bitwise or
_OPAQUE = 1 << 6  # the lower bits mark a wall that is met on entering the hex in that direction
_BYTES_KEPT = 40_000_000


class Sight:
    """The views on one map. A view has a byte for each hex, at its `index`: 0, `PART` or `CENTRE`."""

    def __init__(self, width: int, height: int, opaque: Iterable[Hex], barriers: Iterable[tuple[Hex, Hex]]) -> None:
        self.width, self.height = width, height
        self._stride, self._top = width + 2, width // 2 + 2
        self._blocks = bytearray([_OPAQUE]) * ((self._top + height + 1) * self._stride)  # nobody sees round the edge
        for column in range(width):
            self._blocks[self._column(column)] = bytes(height)
        for hex in opaque:
            self._blocks[self.index(hex)] = _OPAQUE
        for left, entered in barriers:
            self._blocks[self.index(entered)] |= 1 << STEPS.index((entered.q - left.q, entered.r - left.r))
        self._views: dict[Hex | frozenset[Hex], bytes] = {}
        self._edges: dict[str, list[int]] = {}

    def index(self, hex: Hex) -> int:
        return (hex.r + self._top) * self._stride + hex.q + 1

    def _column(self, column: int) -> slice:
        first = self.index(Hex.at(0, column))
        return slice(first, first + self.height * self._stride, self._stride)

    def rows(self, view: bytes) -> Iterable[Collection[int]]:
        """A view in the order of the ground's rows."""
        return zip(*(view[self._column(column)] for column in range(self.width)), strict=True)

    def beside(self, edge: str) -> list[int]:
        """The indexes of the two hexes that a named edge lies between."""
        if edge not in self._edges:
            self._edges[edge] = [self.index(hex) for hex in sides_of(edge)]
        return self._edges[edge]

    def views_to_cast(self, eyes: frozenset[Hex]) -> int:
        return 0 if eyes in self._views else len(eyes.difference(self._views))

    def view_from(self, eye: Hex) -> bytes:
        return self._views.get(eye) or self._kept(eye, self._cast(eye))

    def view_from_all(self, eyes: frozenset[Hex]) -> bytes:
        if eyes in self._views:
            return self._views[eyes]
        union = 0
        for eye in eyes:
            union |= int.from_bytes(self.view_from(eye))
        return self._kept(eyes, union.to_bytes(len(self._blocks)))

    def _kept(self, key: Hex | frozenset[Hex], view: bytes) -> bytes:
        if len(self._views) * max(len(view), 10_000) > _BYTES_KEPT:
            self._views.clear()
        self._views[key] = view
        return view

    def _cast(self, eye: Hex) -> bytes:
        view, origin = bytearray(len(self._blocks)), self.index(eye)
        steps = [dq + dr * self._stride for dq, dr in STEPS]
        centres = [(origin, 1, 1)]
        for sextant in range(6):
            lit, far, step = [(0.0, 1.0)], 0, steps[(sextant + 2) % 6]
            while lit:
                far += 1
                corner, beyond = origin + far * steps[sextant], []
                for low, high in lit:
                    first, last = _places(far, low, high)
                    run = self._blocks[corner + first * step : corner + (last + 1) * step : step]
                    blocks = [(along, bits) for along, bits in enumerate(run, first) if bits] if any(run) else []
                    parts = _without([(low, high)], _walls_before(sextant, far, blocks)) if blocks else [(low, high)]
                    for part in parts:
                        first, last = (first, last) if part == (low, high) else _places(far, *part)
                        view[corner + first * step : corner + (last + 1) * step : step] = b"\1" * (last + 1 - first)
                        first, last = first + (first / far < part[0]), last - (last / far > part[1])
                        if first <= last:
                            centres.append((corner + first * step, last + 1 - first, step))
                    if blocks:
                        parts = _without(parts, [_bearings(far, along) for along, bits in blocks if bits & _OPAQUE])
                    beyond += parts
                lit = beyond
        for start, count, step in centres:  # last, since two runs can share a hex
            view[start : start + count * step : step] = b"\3" * count
        return bytes(view)


def _bearings(far: int, along: int) -> tuple[float, float]:
    # Equal fractions give equal floats, since each is one division of whole numbers.
    return ((2 * along - 1) / (2 * far), (2 * along + 1) / (2 * far)) if far else (-1.0, 2.0)


def _places(far: int, low: float, high: float) -> tuple[int, int]:
    """The first and last hex along a ring that some of these bearings enter."""
    first, last = math.floor(low * far), math.ceil(high * far)
    return first + ((2 * first + 1) / (2 * far) <= low), last - ((2 * last - 1) / (2 * far) >= high)


def _walls_before(sextant: int, far: int, blocks: list[tuple[int, int]]) -> Bearings:
    """The shadows of the walls between this ring and the one inside it."""
    shadows = []
    for along, bits in blocks:
        if bits != _OPAQUE:
            for before, direction in ((along, sextant), (along - 1, (sextant + 1) % 6)):
                if bits >> direction & 1 and 0 <= before < far:
                    inner, outer = _bearings(far - 1, before), _bearings(far, along)
                    shadows.append((max(inner[0], outer[0]), min(inner[1], outer[1])))
    return shadows


def _without(lit: Bearings, shadows: Bearings) -> Bearings:
    for start, end in shadows:
        if start < end:
            parts = (part for low, high in lit for part in ((low, min(high, start)), (max(low, end), high)))
            lit = [(low, high) for low, high in parts if low < high]
    return lit
