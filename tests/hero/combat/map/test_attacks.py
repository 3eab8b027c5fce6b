"""Range, reach, cover, attacks on the move and Dive For Cover, on a map."""

import pytest

from tests.hero.fights import BOW, CY, MISS, SWORD, TOUGH, hex_of, last_dice, on_map, to_hit, until, with_rows
from tierce_engine import Hex, Refusal
from tierce_hero.combat.defence.dive_for_cover import dive_roll, possible_dives

ARCHER = {"weapons": [BOW]}
CHARGER = {"str": 20, "running": 24, "weapons": [], **TOUGH}
PLAIN = 11 + 6 - 5  # Ana's roll to hit Bram


@pytest.mark.parametrize(
    ("places", "up", "penalty"),
    [("10a, 10e", 0, 0), ("10e, 5e", 0, -2), ("10e, 1e", 0, -4), ("10e, 4e", 0, -2), ("10e, 4e", 16, -4)],
)
def test_range_is_the_hypotenuse_of_distance_and_height(places, up, penalty):
    assert to_hit(on_map(places, ana=ARCHER).type(f"place bram up={up}"), "attack bram") == PLAIN + penalty


@pytest.mark.parametrize(("mark", "penalty"), [("%", -1), ("=", -2), ("o", -4)])
def test_cover_comes_off_ocv(mark, penalty):
    assert to_hit(on_map("9e, 5e", terrain=with_rows(r6=mark), ana=ARCHER), "attack bram") == PLAIN + penalty


def test_a_wall_stops_a_shot_and_a_ranged_feint():
    fight = on_map("9e, 5e", terrain=with_rows(r7="#"), ana=ARCHER, feint_ranged=True)
    for line in ("attack bram", "feint bram"):
        with pytest.raises(Refusal, match="no clear line"):
            fight.type(line)


def test_a_shooter_makes_a_half_move_to_get_a_line():
    terrain = with_rows()
    terrain[6] = "....#........"
    fight = on_map("9e, 5e", terrain=terrain, ana=ARCHER).type("attack bram" + MISS)
    assert (fight["Ana"].status.moved, len(fight.targets("attack"))) == (2, 1)


@pytest.mark.parametrize(
    ("ana", "hex"),
    [
        ({"weapons": [SWORD | {"reach": 1}]}, "6e"),
        ({"weapons": [SWORD | {"reach": 2}]}, "7e"),
        ({"stretching": 4}, "8e"),
    ],
)
def test_each_full_2_m_of_reach_is_a_hex(ana, hex):
    assert hex_of(on_map("9e, 5e", ana=ana).type("attack bram" + MISS), "Ana") == hex


def test_an_attack_from_behind_reminds_the_game_master_and_gives_no_bonus():
    fight = on_map("6e, 5e n")
    assert to_hit(fight, "attack bram") == PLAIN
    assert ("from behind" in fight.log(), "from behind" in fight.log("Ana")) == (True, False)
    assert "from behind" not in on_map("6e, 5e s").type("attack bram" + MISS).log()


@pytest.mark.parametrize("edition", [5, 6])
@pytest.mark.parametrize(("maneuver", "dice"), [("move-through", "8d6 normal"), ("move-by", "4d6 normal")])
def test_a_charge_at_24_m(maneuver, dice, edition):
    fight = on_map("14e, 8e", ana=CHARGER, bram=TOUGH, edition=edition).type(f"attack bram {maneuver}; none @ 5 20/4")
    assert (fight.targets("attack"), last_dice(fight)) == ([PLAIN - 2], dice)


def test_a_short_run_builds_up_5_m_of_velocity_for_each_metre():
    fight = on_map("10e, 8e", ana=CHARGER, bram=TOUGH)
    with pytest.raises(Refusal, match="only 10 m"):
        fight.type("attack bram move-through velocity=24")
    fight.type("attack bram move-through; none @ 5 20/4")
    assert (fight.targets("attack"), last_dice(fight), hex_of(fight, "Ana")) == ([PLAIN - 1], "6d6 normal", "9e")


@pytest.mark.parametrize("dice", ["18", "5 14/4"])
def test_a_move_by_finishes_its_path_hit_or_miss(dice):
    fight = on_map("14e, 9f", ana=CHARGER, bram=TOUGH).type(f"attack bram move-by to=4e; none @ {dice}")
    assert hex_of(fight, "Ana") == "4e"


def test_a_move_by_needs_the_metres_for_its_whole_path_and_by_default_ends_past_the_target():
    fight = on_map("14e, 9f", ana=CHARGER)
    with pytest.raises(Refusal, match="26 m to 1e, and Ana has 24"):
        fight.type("attack bram move-by to=1e")
    assert Hex.named(hex_of(fight.type("attack bram move-by" + MISS), "Ana")).row < Hex.named("9f").row


@pytest.mark.parametrize(("rows", "hex"), [({}, "5e"), ({"r6": "#"}, "7e"), ({"r7": "x"}, "9e")])
def test_a_missed_move_through_runs_straight_on_until_it_can_stop(rows, hex):
    fight = on_map("14e, 8e", terrain=with_rows(**rows), ana=CHARGER).type("attack bram move-through" + MISS)
    assert hex_of(fight, "Ana") == hex


def test_a_grab_by_that_hits_ends_beside_the_victim():
    fight = on_map("14e, 8e", ana=CHARGER).type("attack bram grab-by; none @ 3")
    assert (hex_of(fight, "Ana"), fight["Ana"].status.grabbing) == ("9e", fight["Bram"].id)


def test_a_shove_pushes_along_the_map():
    assert hex_of(on_map("6e, 5e", ana={"str": 20}).type("attack bram shove; none @ 3"), "Bram") == "3e"


def test_a_dive_goes_to_a_real_hex_at_minus_1_for_each():
    fight = on_map("9e, 8e").type("attack bram; dive 5e @ 9")
    assert (fight.targets("defence"), hex_of(fight, "Bram"), fight["Bram"].status.prone) == ([12 - 3], "5e", True)
    assert (fight.targets("attack"), fight.scene.space.map.moved(fight["Bram"]).hexes) == ([], 0)
    with pytest.raises(Refusal, match="cannot go to 4e"):
        on_map("9e, 8e").type("attack bram; dive 4e")


def test_a_dive_that_names_no_hex_is_one_hex_away_from_the_attacker():
    fight = on_map("9e, 8e").type("attack bram; dive @ 9")
    assert (fight.targets("defence"), fight.scene.distance(fight["Ana"], fight["Bram"])) == ([11], 4)


def test_a_failed_dive_leaves_him_prone_where_he_was():
    fight = on_map("9e, 8e").type("attack bram; dive 5e @ 10 18")
    assert (hex_of(fight, "Bram"), fight["Bram"].status.prone, fight.targets("attack")) == ("8e", True, [11 + 8 - 3])


def test_there_is_no_dive_with_nowhere_to_go():
    with pytest.raises(Refusal, match="nowhere to dive"):
        on_map("2a, 1a", terrain=[".", "."]).type("attack bram; dive")


def test_diving_out_of_an_8_m_radius_from_three_hexes_in_takes_4_m():
    fight = on_map("5g, 15a")
    scene, centre = fight.scene, Hex.named("8g")
    area = scene.space.map.radius(centre, 4)
    dive = possible_dives(scene, fight["Ana"], fight["Bram"].id, area)[0]
    assert (len(area), dive.metres, centre.distance(Hex.named(dive.hex))) == (61, 4, 5)
    assert dive_roll(scene, fight["Ana"], fight["Bram"].id, dive).number == 11


def test_a_hidden_foe_does_not_show_through_routes_or_dives():
    def seen(lurking_at):
        fight = on_map(f"9e, 6e, {lurking_at}", CY | {"hidden": True})
        lines = ("move 7e", "move bram away", "attack bram", "attack bram move-through", "attack bram move-by")
        previews = [fight.preview(line, "Ana") for line in lines]
        until(fight, 4, "Bram").type("place bram 9d", "attack ana")
        return previews, fight.view("Ana"), fight.preview("dive 10e", "Ana")

    assert seen("8f") == seen("5e") == seen("10e") == seen("15m")


def test_a_foes_held_phase_does_not_show_in_a_route():
    def preview(line):
        return until(on_map("9e, 6f"), 4, "Bram").type(line).preview("move 3e", "Ana")

    assert preview("hold") == preview("pass")
