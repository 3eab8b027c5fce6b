"""Slam, shield rush, flying tackle, shove and trample (B371-372, B404)."""

import pytest

from tests.gurps.fights import SHIELDED, answers, armed, at, duel, last, mapped, refused, standing, where

BIG = {"hp": 14}
BARE = {"weapons": []}


def postures(fight):
    return fight["Ana"].status.posture, fight["Bo"].status.posture


def hit_points(fight):
    return fight["Ana"].status.hp, fight["Bo"].status.hp


def five_yards_apart(**ana):
    return mapped(standing("Ana", 0, 3, "n", **BIG | ana), standing("Bo", 0, -2, "s"))


def test_a_slam_on_a_map_takes_its_velocity_from_the_path():
    # 14 x 5 / 100 is 1d-1, and 10 x 5 / 100 is 1d-2. Four is twice two, so Bo falls with no roll.
    fight = five_yards_apart().type("slam bo; none @ 10 [5] [4]")
    assert (hit_points(fight), postures(fight)) == ((12, 6), ("standing", "lying"))
    assert where(fight, "Ana")[0] == where(fight, "Bo")[0]
    assert fight.targets("attack") == [10]  # DX, with neither the -4 nor the cap
    assert fight["Ana"].status.velocity == 0


def test_head_on_both_runs_count():
    fight = mapped(standing("Bo", 0, -7, "s"), standing("Ana", 0, 3, "n", **BIG)).type(f"move {at(0, -2)}")
    assert hit_points(fight.type("slam bo; none @ 10 [4] [2]")) == (12, 6)  # at 10 yards a second, 1d each


def test_with_no_map_the_distance_or_the_typed_yards_give_the_velocity():
    assert hit_points(duel(BIG).type("slam bo yards=5; none @ 10 [5] [4]")) == (12, 6)
    assert hit_points(duel(BIG).type("distance ana bo 5").type("slam bo; none @ 10 [5] [4]")) == (12, 6)
    assert hit_points(duel(BIG).type("slam bo yards=5 charge=5; none @ 10 [4] [2]")) == (12, 6)
    assert "can run 5 yards" in refused(duel(), "slam bo yards=6")


@pytest.mark.parametrize(
    ("dice", "after"),
    [
        ("[4] [5] 11", ("standing", "lying")),  # 3 against 3, and a failed DX roll, with no shock in it
        ("[4] [5] 10", ("standing", "standing")),
        ("[4] [6]", ("standing", "standing")),  # 3 against 4
        ("[3] [6]", ("lying", "standing")),  # 2 against 4
    ],
)
def test_the_damage_rolls_say_who_falls(dice, after):
    assert postures(duel(BIG).type(f"slam bo yards=5; none @ 10 {dice}")) == after


def test_armour_stops_the_injury_but_not_the_fall():
    fight = duel(BIG, {"dr": 9}).type("slam bo yards=5; none @ 10 [5] [4]")
    assert (hit_points(fight), postures(fight)) == ((12, 10), ("standing", "lying"))


def test_a_dodged_slammer_runs_on_as_far_as_his_move_allows():
    fight = mapped(standing("Ana", 0, 2, "n"), standing("Bo", 0, 0, "s")).type("slam bo; dodge @ 10 7")
    assert where(fight, "Ana")[0] == at(0, -2)
    assert where(five_yards_apart().type("slam bo; dodge @ 10 7"), "Ana")[0] == at(0, -2)  # no Move is left


def test_a_shield_rush_rolls_shield_adds_its_db_and_spares_its_bearer():
    fight = five_yards_apart(**SHIELDED).type("slam bo shield; none @ 10 [4] [4]")
    assert (last(fight, "attack"), hit_points(fight)) == (14, (14, 5))
    assert "no shield" in refused(duel(), "slam bo shield")


def test_a_flying_tackle_goes_a_yard_further_at_plus_four_and_ends_lying_down():
    fight = mapped(standing("Ana", 0, 3, "n"), standing("Bo", 0, -3, "s"))
    assert refused(fight, "slam bo")
    fight.type("slam bo tackle; none @ 10 [5] [3]")  # 6 yards: 1d-1 each
    assert (last(fight, "attack"), hit_points(fight), postures(fight)) == (14, (8, 6), ("lying", "lying"))
    assert where(fight, "Ana")[0] == at(0, -3)


def test_a_slam_weighs_its_makers_st_against_a_parry():
    fight = duel({"st": 21}, armed("Broadsword", "Broadsword", 14)).type("slam bo; parry @ 10 8 17")
    assert fight["Bo"].status.broken == ("Broadsword",)  # seven times its weight


def test_a_shove_doubles_a_thrust_for_knockback_and_does_no_injury():
    ana, bo = standing("Ana", 0, 1, "n", st=13, **BARE), standing("Bo", 0, 0, "s")
    fight = mapped(ana, bo).type("shove bo; none @ 10 [4] 8")  # 8 against ST 10
    assert (where(fight, "Bo")[0], fight["Bo"].status.hp) == (at(0, -1), 10)
    assert "not moved" in duel({"st": 13}).type("shove bo; none @ 10 [4]").log()  # with one hand, 6


def test_only_a_much_bigger_creature_tramples_and_it_can_only_be_dodged():
    assert "needs 2 more SM" in refused(duel({"sm": 1}), "trample bo")
    fight = duel({"sm": 2, "st": 21, "traits": ["Hooves"]}, SHIELDED | {"hp": 30, "st": 20}).type("trample bo @ 10")
    assert not {"parry", "block"} & set(answers(fight))
    assert fight.type("none @ [3,3]")["Bo"].status.hp == 22  # 2d, and 1 a die
    assert duel({"sm": 1}).type("set bo posture=lying").type("trample bo @ 10").question


def test_an_overrun_tramples_a_fallen_foe_at_half_st():
    fight = duel({"sm": 2, "st": 26}, {"hp": 20}).type("slam bo yards=4 overrun; none @ 10 [6] [2] [5]")
    assert fight["Bo"].status.hp == 20 - 6 - 5  # ST 13 thrusts for 1d
