"""Cases worked by hand. Offsets are axial, from a figure at the middle of the map who faces north."""

from tests.engine.space.maps import RUN, on_map
from tierce_engine import Hex, Movement

MIDDLE = Hex.named("13m")


def at(q, r):
    return Hex(MIDDLE.q + q, MIDDLE.r + r)


def offsets(hexes):
    return [(hex.q - MIDDLE.q, hex.r - MIDDLE.r) for hex in hexes]


def field(*lines, mark=".", **places):
    return on_map("\n".join([mark * 25] * 25), **places).type(*lines).scene.draft().space.map


def test_two_hexes_of_one_row_five_columns_apart_are_five_away():
    assert (Hex(2, 3).distance(Hex(7, 1)), Hex(2, 3).row, Hex(7, 1).row) == (5, 4, 4)


def test_the_arcs_round_a_figure():
    board = field(Ana=MIDDLE, Bo=f"{at(4, 4)} se")
    hexes = [(1, -1), (2, -2), (1, 0), (2, 0), (-1, 1), (0, 1), (1, 1)]
    arcs = ["front", "front", "right", "right", "left", "back", "back"]
    assert [str(board.arc("ana", at(*hex))) for hex in hexes] == arcs
    assert (board.arc("ana", at(2, -1)), str(board.arc("bo", at(4, 3)))) == (("front", "side", "right"), "left")


def test_after_two_points_of_five_any_facing_is_free_and_after_three_one_side():
    board = field(Ana=MIDDLE)
    assert board.route("ana", RUN, to=str(at(0, -2)), face="s").cost == 2
    assert [board.route("ana", RUN, to=str(at(0, -3)), face=face).cost for face in ("ne", "se")] == [3, 4]


def test_crouching_mud_and_crawling_shorten_a_run():
    def straight_ahead(mark, posture):
        movement = RUN._replace(forward=1 + posture, sideways=2 + posture)
        return max(-r for q, r in offsets(field(mark=mark, Ana=MIDDLE).reachable("ana", movement)) if q == 0)

    assert [straight_ahead(*going) for going in ((".", 0.5), ("~", 0), (".", 2), ("~", 2))] == [3, 2, 1, 1]


def test_a_runaround_is_three_points_and_ends_with_the_foe_on_the_right():
    board = field(Ana=f"{at(0, -1)} s", Bo=MIDDLE)
    order = {"to": str(at(0, 1)), "via": [str(at(1, 0))], "target": "bo"}
    assert board.route("ana", RUN, **order).cost == 4  # one paid turn, and one free
    route = board.route("ana", Movement(points=3, turn=None, least=2, final_turn=lambda spent: 0), **order)
    assert (offsets(one.hex for one in route.strides), route.cost, route.facing) == ([(1, -1), (1, 0), (0, 1)], 3, 4)
    board.suppose(route)
    assert (str(board.arc("ana", "bo")), str(board.arc("bo", "ana"))) == ("right", "back")


def test_a_retreat_has_three_hexes_from_a_neighbour_and_two_from_a_spear():
    def retreats(attacker):
        free = field(Ana=MIDDLE, Bo=attacker).free_neighbours("ana")
        return set(offsets(hex for hex in free if hex.distance(attacker) > MIDDLE.distance(attacker)))

    assert (retreats(at(0, -1)), retreats(at(1, -2))) == ({(1, 0), (0, 1), (-1, 1)}, {(0, 1), (-1, 1)})


def test_knockback_goes_straight_away_and_stops_short_of_a_wall():
    for lines, end, obstacle in (((), (5, 3), None), ((f"paint wall {at(5, 3)}",), (4, 3), "wall")):
        board = field(*lines, Ana=at(2, 3), Bo=at(3, 3))
        pushed = board.push("bo", board.away_from("bo", "ana"), 2)
        assert (board.hex_of("bo"), pushed.obstacle and pushed.obstacle.name) == (at(*end), obstacle)


def test_a_line_of_fire_along_an_edge_is_blocked_only_from_both_sides():
    def in_the_way(*hexes):
        others = {name: at(*hex) for name, hex in zip(("Cy", "Di"), hexes, strict=False)}
        return len(field(Ana=MIDDLE, Bo=at(6, -3), **others).in_the_way("ana", "bo"))

    assert [in_the_way((2, -1)), in_the_way((1, 0)), in_the_way((1, 0), (1, -1))] == [1, 0, 1]
    both_paths = {(1, 0), (2, -1), (3, -1), (4, -2), (5, -2), (1, -1), (3, -2), (5, -3), (6, -3)}
    assert set(offsets(field(Ana=MIDDLE).line_of_fire("ana", at(6, -3), 6))) == both_paths


def test_a_grenade_that_misses_by_three_lands_three_hexes_off():
    landed = field(Ana=MIDDLE).scatter(at(0, -9), 2, 3)
    assert (landed, [landed.distance(at(*hex)) for hex in ((3, -8), (1, -8), (0, -9))]) == (at(3, -9), [1, 2, 3])


def test_a_cone_five_wide_at_ten_holds_thirty_hexes():
    cone = offsets(field(Ana=MIDDLE).cone("ana", at(0, -10), 10, 5))
    assert (len(cone), [hex in cone for hex in ((1, -4), (2, -8), (1, -3), (2, -7))]) == (
        30,
        [True, True, False, False],
    )


def test_an_explosion_that_falls_short_catches_its_thrower_at_four_hexes():
    board = field(Ana=MIDDLE)
    landed = board.scatter(at(0, -6), 3, 2)
    assert (landed, [len(board.fighters_in(board.radius(landed, rings))) for rings in (3, 4)]) == (at(0, -4), [0, 1])


def test_a_dive_from_the_third_of_four_rings_needs_two_hexes():
    board = field(Ana=at(3, 0))
    area, dives = board.radius(MIDDLE, 4), board.reachable("ana", Movement(points=3))
    assert (len(area), dives[at(5, 0)], min(cost for hex, cost in dives.items() if hex not in area)) == (61, 2, 2)
