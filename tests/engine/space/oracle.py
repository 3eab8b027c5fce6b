"""Slow and obvious geometry, which shares no code with the engine's. A hex is a plain (q, r)."""

import math
from fractions import Fraction
from itertools import pairwise

from tierce_engine import DIRECTIONS, Hex
from tierce_engine.model.map import Ground

STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
HAIR = Fraction(1, 10**6)


def step(hex, direction, hexes=1):
    return hex[0] + STEPS[direction % 6][0] * hexes, hex[1] + STEPS[direction % 6][1] * hexes


def distance(one, other):
    dq, dr = other[0] - one[0], other[1] - one[1]
    return max(abs(dq), abs(dr), abs(dq + dr))


def around(far):
    return [(q, r) for q in range(-far, far + 1) for r in range(-far, far + 1) if abs(q + r) <= far]


def point(hex):
    return hex[0] * math.sqrt(3) / 2, hex[1] + hex[0] / 2


def bearing(start, end):
    """In degrees clockwise from north."""
    (x0, y0), (x1, y1) = point(start), point(end)
    return round(math.degrees(math.atan2(x1 - x0, y0 - y1)), 6) % 360


def nearest_hex(q, r):
    near = [(a, b) for a in (math.floor(q), math.ceil(q)) for b in (math.floor(r), math.ceil(r))]
    return min(near, key=lambda hex: (hex[0] - q) ** 2 + (hex[0] - q) * (hex[1] - r) + (hex[1] - r) ** 2)


def line(start, end, side):
    """The hexes after the start, with the line moved a hair to the right (1) or the left (-1)."""
    dq, dr, far = end[0] - start[0], end[1] - start[1], distance(start, end)
    across = (-dq - 2 * dr) * HAIR * side, (2 * dq + dr) * HAIR * side
    return [
        nearest_hex(start[0] + Fraction(dq * n, far) + across[0], start[1] + Fraction(dr * n, far) + across[1])
        for n in range(1, far + 1)
    ]


class Room:
    """A random small map, with `marks` by hex and `walls` as pairs of hexes."""

    def __init__(self, dice, marks="........#", walls=0.06, sizes=(2, 8)):
        width, height = dice.randint(*sizes), dice.randint(*sizes)
        self.rows = ["".join(dice.choices(marks, k=width)) for _ in range(height)]
        self.marks = {(q, row - q // 2): mark for row, text in enumerate(self.rows) for q, mark in enumerate(text)}
        edges = [(hex, way) for hex in self.marks for way in range(3) if step(hex, way) in self.marks]
        edges = [edge for edge in edges if dice.random() < walls]
        self.walls = {frozenset((hex, step(hex, way))) for hex, way in edges}
        self.edges = [f"{Hex(*hex)} {DIRECTIONS[way]}" for hex, way in edges]
        self.grid = Ground(tuple(self.rows), edges=dict.fromkeys(self.edges, "wall")).grid

    def stops_sight(self, hex):
        return self.marks.get(hex, "#") in "#+"

    def is_clear(self, start, path):
        crosses_a_wall = any(frozenset(pair) in self.walls for pair in pairwise([start, *path]))
        return not crosses_a_wall and not any(map(self.stops_sight, path[:-1]))

    def has_line(self, start, end):
        return any(self.is_clear(start, line(start, end, side)) for side in (1, -1))

    def seen_from(self, eye):
        """Every hex that some ray enters. One ray goes between each two bearings at which a ray's hexes can change."""
        most = max(distance(eye, hex) for hex in self.marks)
        changes = sorted({Fraction(n, 2 * far) for far in range(1, most + 1) for n in range(2 * far + 1)})
        seen = {eye}
        for way, (low, high) in ((way, pair) for way in range(6) for pair in pairwise(changes)):
            share, here = float(low + high) / 2, eye
            dq, dr = (a + (b - a) * share for a, b in zip(STEPS[way], STEPS[(way + 1) % 6], strict=True))
            for far in range(1, most + 1):
                there = nearest_hex(eye[0] + dq * far, eye[1] + dr * far)
                if frozenset((here, there)) in self.walls:
                    break
                seen.add(here := there)
                if self.stops_sight(there):
                    break
        return seen & self.marks.keys()
