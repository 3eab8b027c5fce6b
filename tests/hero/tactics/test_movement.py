"""How the tactics move on a map."""

from tests.hero.fights import BOW, hex_of, on_map, with_rows
from tierce_hero import RULESET


def order(fight):
    return RULESET.tactics[0].act(fight.scene, fight[fight.up])


def test_a_tactic_goes_behind_a_foe_if_a_half_move_allows():
    assert order(on_map("7f, 6e se", ana={"running": 16})).values["to"] == "5d"


def test_a_tactic_closes_round_a_wall_on_a_foe_whom_it_cannot_see():
    terrain = with_rows()
    terrain[7] = "########....."
    command = order(on_map("10e, 5e", terrain=terrain))
    assert (command.action, command.values["full"]) == ("move", True)


def test_a_tactic_with_no_way_to_a_foe_passes():
    assert order(on_map("10e, 5e", terrain=with_rows(r8="#"))).action == "pass"


def test_a_shooter_backs_off_from_a_foe_in_reach():
    fight = on_map("8e, 7e", ana={"weapons": [BOW]})
    assert fight.scene.space.map.hexes_between(order(fight).values["to"], hex_of(fight, "Bram")) == 4
