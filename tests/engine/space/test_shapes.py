"""Areas, scatter and pushes on random maps, against the oracle."""

import math
import random

from tests.engine.space import oracle
from tests.engine.space.maps import in_room, on_map
from tierce_engine import Hex


def rooms(seed, number, marks=".........#="):
    dice = random.Random(seed)
    for _ in range(number):
        room = oracle.Room(dice, marks, 0.04, (5, 8))
        ana, bo = (Hex(*hex) for hex in dice.sample([hex for hex, mark in room.marks.items() if mark == "."], 2))
        yield dice, room, in_room(room, Ana=ana, Bo=bo).scene.draft().space.map, ana, bo


def reached(room, origin, is_inside):
    return {hex for hex in room.marks if is_inside(hex) and not room.stops_sight(hex) and room.has_line(origin, hex)}


def in_beam(origin, toward, length, width_at):
    def is_inside(hex):
        far = math.dist(oracle.point(origin), oracle.point(hex))
        angle = math.radians(oracle.bearing(origin, hex) - oracle.bearing(origin, toward))
        along, across = far * math.cos(angle), abs(far * math.sin(angle))
        return 1e-6 < along <= length + 1e-6 and across <= max(1, width_at(along)) / 2 + 1e-6

    return is_inside


def test_a_radius_holds_what_is_near_enough_and_not_sheltered_nearest_first():
    for dice, room, board, ana, _ in rooms(1, 15):
        rings = dice.choice((0, 1, 2, 4, 10**6))
        found = board.radius("ana", rings)
        assert set(found) == reached(room, ana, lambda hex: oracle.distance(ana, hex) <= rings)  # noqa: B023
        assert found == sorted(set(found), key=lambda hex: (oracle.distance(ana, hex), found.index(hex)))


def test_a_cone_and_a_line_hold_the_centres_inside_them():
    for dice, room, board, ana, bo in rooms(2, 30):
        length, width = dice.choice((1, 2.5, 4, 6, 1000)), dice.choice((1, 2, 3, 7, 1000))
        cone = in_beam(ana, bo, length, lambda along: along * width / length)  # noqa: B023
        in_range = {hex for hex in reached(room, ana, cone) if oracle.distance(ana, hex) <= length}
        assert set(board.cone("ana", "bo", length, width)) == in_range
        line = in_beam(ana, bo, length, lambda along: width)  # noqa: B023
        assert set(board.line("ana", "bo", length, width)) == reached(room, ana, line)


def free_run(room, start, way, stops):
    """How many hexes there are before a wall between two, or a hex that `stops`."""
    for gone in range(99):
        here, there = oracle.step(start, way, gone), oracle.step(start, way, gone + 1)
        if frozenset((here, there)) in room.walls or stops(there):
            break
    return gone


def test_scatter_falls_short_of_a_wall_or_the_edge():
    for dice, room, board, ana, _ in rooms(3, 15):
        for way in range(6):
            hexes = dice.randint(0, 5)
            gone = min(hexes, free_run(room, ana, way, room.stops_sight))
            assert board.scatter(ana, way, hexes) == oracle.step(ana, way, gone)


def test_a_push_stops_short_of_what_is_solid_and_says_what_it_was():
    for dice, room, board, ana, bo in rooms(4, 25):
        for way in range(6):
            board.place("ana", ana, 2)
            hexes = dice.choice((0, 1, 3, 10**6))
            gone = min(hexes, free_run(room, ana, way, lambda hex: hex == bo or room.marks.get(hex) != "."))  # noqa: B023
            end, ahead = oracle.step(ana, way, gone), oracle.step(ana, way, gone + 1)
            names = {"#": "wall", "=": "barricade", ".": "Bo", None: None}
            met = "wall" if frozenset((end, ahead)) in room.walls else names[room.marks.get(ahead)]
            pushed = board.push("ana", way, hexes)
            assert (pushed.hexes, board.hex_of("ana"), board.facing_of("ana")) == (gone, end, 2)
            assert getattr(pushed.obstacle or pushed.fighter, "name", None) == (met if gone < hexes else None)


def test_breaking_through_leaves_a_gap_or_bad_footing():
    board = on_map(".\n.\n#\n.", 'walls = ["1a s"]', Ana="1a", Bo="4a").scene.draft().space.map
    for _ in range(2):
        assert board.push("ana", 3, 2).obstacle.name == "wall"
        board.break_through("ana", 3)
    assert (board.push("ana", 3, 2).fighter.name, board.terrain_at("ana").footing) == ("Bo", "bad")
