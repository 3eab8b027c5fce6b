"""All that can be seen from one hex, found by casting shadows ring by ring.

A bearing is a fraction of the way along one side of the rings. The hex `along` a ring that is `far` out covers the
bearings within half a hex of `along / far`, which is just how `hexes.lines` picks its hexes. So a hex is lit wherever
a clear line enters it.
"""

import math
from collections.abc import Container, Iterator

from tierce_engine.space.hexes import Hex, on_ring

Bearings = list[tuple[float, float]]


def field_of_view(
    eye: Hex, on_map: Container[Hex], opaque: Container[Hex], barriers: Container[tuple[Hex, Hex]]
) -> Iterator[Hex]:
    yield eye
    for sextant in range(6):
        lit, far, any_on_map = [(0.0, 1.0)], 0, True
        # The map's top and bottom are ragged, so a line along them leaves it for a ring and comes back.
        was_on_map = True
        while lit and (any_on_map or was_on_map):
            far, was_on_map, any_on_map = far + 1, any_on_map, False
            if barriers:
                lit = _through_edges(eye, sextant, far, lit, barriers)
            shadows = []
            for along in _lit_places(far, lit):
                if (hex := on_ring(eye, far, sextant, along)) in on_map:
                    any_on_map = True
                    yield hex
                    if hex in opaque:
                        shadows.append(_bearings(far, along))
            lit = _without(lit, shadows)


def _bearings(far: int, along: int) -> tuple[float, float]:
    # Equal fractions give equal floats, since each is one division of whole numbers.
    return ((2 * along - 1) / (2 * far), (2 * along + 1) / (2 * far)) if far else (-1.0, 2.0)


def _lit_places(far: int, lit: Bearings) -> Iterator[int]:
    for low, high in lit:
        first, last = max(0, math.floor(low * far)), min(far, math.ceil(high * far))
        first += _bearings(far, first)[1] <= low
        last -= _bearings(far, last)[0] >= high
        yield from range(first, last + 1)


def _through_edges(eye: Hex, sextant: int, far: int, lit: Bearings, barriers: Container[tuple[Hex, Hex]]) -> Bearings:
    shadows = []
    for along in _lit_places(far, lit):
        for before in range(max(0, along - 1), min(along, far - 1) + 1):
            if (on_ring(eye, far - 1, sextant, before), on_ring(eye, far, sextant, along)) in barriers:
                inner, outer = _bearings(far - 1, before), _bearings(far, along)
                shadows.append((max(inner[0], outer[0]), min(inner[1], outer[1])))
    return _without(lit, shadows)


def _without(lit: Bearings, shadows: Bearings) -> Bearings:
    for start, end in shadows:
        if start < end:
            parts = (part for low, high in lit for part in ((low, min(high, start)), (max(low, end), high)))
            lit = [(low, high) for low, high in parts if low < high]
    return lit
