"""Lines of sight and fields of view on random maps, against the oracle."""

import random

import pytest

from tests.engine.space.maps import on_map
from tests.engine.space.oracle import Room
from tierce_engine import Hex

KINDS = [("........#", 0), (".", 0.12), ("......#+/=", 0.06)]


@pytest.mark.parametrize(("marks", "walls"), KINDS)
def test_a_line_is_clear_if_either_of_its_paths_is(marks, walls):
    dice = random.Random(marks)
    for _ in range(12):
        room = Room(dice, marks, walls)
        eye = Hex(*dice.choice(list(room.marks)))
        for hex in (Hex(*hex) for hex in room.marks):
            expected = room.has_line(eye, hex)
            assert (room.grid.has_line(eye, hex), room.grid.has_line(hex, eye)) == (expected, expected)
            assert bool(room.grid.clear_paths(eye, hex)) == expected


@pytest.mark.parametrize(("marks", "walls"), KINDS)
def test_a_hex_is_seen_if_any_ray_enters_it(marks, walls):
    dice = random.Random(marks)
    for _ in range(15):
        room = Room(dice, marks, walls)
        eye, sight = Hex(*dice.choice(list(room.marks))), room.grid.sight
        rows = enumerate(sight.rows(sight.view_from(eye)))
        seen = {Hex.at(row, column) for row, amounts in rows for column, amount in enumerate(amounts) if amount}
        assert seen == room.seen_from(eye)


@pytest.mark.parametrize(("wall", "one", "other"), [("..#..", "1b", "1d"), (".#...", "3a", "3c")])
def test_nobody_sees_or_shoots_round_the_end_of_a_wall_at_the_edge_of_the_map(wall, one, other):
    board = on_map("\n".join([wall] * 3), Ana=one, Bo=other).scene.space.map
    assert (board.has_line("ana", "bo"), board.line_of_fire("ana", "bo", 5)) == (False, [])
