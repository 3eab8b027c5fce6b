"""Knockback along a map, and into and through its walls."""

import pytest

from tests.hero.fights import CY, TOUGH, hex_of, on_map, with_rows


def knocked_back(metres, *others, places="15e, 14e", bram=None, before=(), **changes):
    """Ana knocks Bram north. The Knockback dice come to 4, and the program rolls the rest."""
    body = 4 + metres // 2
    fight = on_map(places, *others, ana={"str": 5 * body}, bram=TOUGH | (bram or {}), knockback=True, **changes)
    return fight.type(*before, f"attack bram unarmed; none @ 5 {4 * body}/{body} 4 roll roll roll")


def impacts(fight):
    return [roll["dice"].removesuffix(" normal") for roll in fight.rolls if roll["kind"] == "landing"]


def test_open_ground_does_1d6_for_each_4_m():
    fight = knocked_back(10)
    assert (hex_of(fight, "Bram"), impacts(fight), fight["Bram"].status.prone) == ("9e", ["2d6"], True)


@pytest.mark.parametrize(("metres", "hex", "dice"), [(10, "13e", "5d6"), (16, "13e", "8d6"), (22, "3e", "8d6")])
def test_a_wall_of_5_pd_and_3_body_stops_him_or_breaks(metres, hex, dice):
    fight = knocked_back(metres, terrain=with_rows(r12="#"))
    assert (hex_of(fight, "Bram"), impacts(fight)) == (hex, [dice])
    assert fight.scene.space.map.terrain_at("12e").solid == (hex == "13e")


def test_a_broken_wall_takes_its_share_of_the_force_before_the_next():
    fight = knocked_back(22, terrain=with_rows(r12="#", r9="#"))
    assert (hex_of(fight, "Bram"), impacts(fight)) == ("10e", ["8d6", "3d6"])


def test_the_options_give_a_walls_strength_and_a_terrain_overrides_them():
    assert impacts(knocked_back(22, terrain=with_rows(r12="#"), wall_pd=6, wall_body=4)) == ["10d6"]
    glass = {"G": {"solid": True, "armour": 1, "health": 1}}
    fight = knocked_back(10, terrain=with_rows(r12="G"), legend=glass, wall_pd=20)
    assert (hex_of(fight, "Bram"), impacts(fight)) == ("9e", ["2d6"])


def test_a_figure_in_the_path_stops_him_and_is_left_to_the_game_master():
    fight = knocked_back(10, CY, places="15e, 14e, 11e")
    assert (hex_of(fight, "Bram"), "Cy is in the way" in fight.log()) == ("12e", True)


def test_a_flier_rolls_one_die_fewer_and_is_unhurt_if_he_hits_nothing():
    fight = knocked_back(10, bram={"flight": 20}, before=["place bram up=2"])
    assert [roll["dice"] for roll in fight.rolls if roll["kind"] == "knockback"] == ["1d6"]
    assert (hex_of(fight, "Bram"), impacts(fight), fight["Bram"].status.prone) == ("9e", [], False)


def test_he_falls_off_a_ledge_and_into_a_pit():
    assert impacts(knocked_back(4, terrain=with_rows(r15="6", r14="6"))) == ["1d6", "3d6"]
    assert "drops into the pit" in knocked_back(4, terrain=with_rows(r12="x")).log()
