"""Range, the line of fire, stray shots, cover and Wait. Ana stands in the middle with a gun."""

import pytest

from tests.gurps.fights import armed, at, last, mapped, refused, standing, where

GUN = {"name": "Gun", "skill": "Guns", "damage": "1d pi", "range": "100/1000", "acc": 2}


def shooting(offset, *others, level=14, bo=None, **options):
    ana = standing("Ana", 0, 0, **armed(GUN, "Guns", level))
    return mapped(ana, standing("Bo", *offset, "s", **bo or {}), *others, **options)


def level_of(fight, line="attack bo"):
    """The preview's number, which must also be the one that is rolled against."""
    previewed = int(fight.preview(line).rolls[0].target)
    assert last(fight.type(f"{line} @ 16"), "attack") == previewed
    return previewed


def test_range_is_the_distance_in_hexes():
    fight = mapped(standing("Ana", -2, 1, **armed(GUN, "Guns", 14)), standing("Bo", 3, -1))
    assert (fight.scene.distance("ana", "bo"), level_of(fight)) == (5, 12)


@pytest.mark.parametrize(("figures", "level"), [([], 11), ([(2, -1)], 7), ([(1, 0)], 11), ([(1, 0), (1, -1)], 7)])
def test_each_figure_in_the_line_of_fire_is_minus_4(figures, level):
    others = [standing(name, *offset) for name, offset in zip(("Cy", "Di"), figures, strict=False)]
    assert level_of(shooting((6, -3), *others, stray_shots=False)) == level


def test_the_fallen_are_not_in_the_way_and_a_giant_blocks_the_view():
    assert level_of(shooting((0, -5), standing("Cy", 0, -2)).type("set cy posture=lying")) == 12
    assert "blocks Ana's view" in refused(shooting((0, -5), standing("Cy", 0, -2, sm=2)), "attack bo")


@pytest.mark.parametrize(("terrain", "level"), [({(0, -6): "2"}, 10), ({(0, 0): "2"}, 12), ({(0, 0): "9"}, 13)])
def test_height_changes_the_range(terrain, level):
    assert level_of(shooting((0, -6), terrain=terrain)) == level


def test_speed_counts_only_above_move_10():
    for move, level in ((10, 11), (11, 8)):
        fight = shooting((6, -8), bo={"move": move}).type("pass", f"move {at(6, -8 + move)}", f"place bo {at(0, -6)}")
        assert level_of(fight) == level


def test_a_shot_needs_the_target_in_the_wide_front():
    assert "not facing" in refused(shooting((2, 0)), "attack bo face=n")
    assert level_of(shooting((2, -1)), "attack bo face=n") == 14


@pytest.mark.parametrize(
    ("mark", "line", "level"),
    [("%", "attack bo", 10), ("=", "attack bo", 9), ("o", "attack bo", 8), ("=", "attack bo arm", 10)],
)
def test_cover(mark, line, level):
    assert level_of(shooting((0, -5), terrain={(0, -4): mark}), line) == level


def test_a_leg_behind_a_barricade_cannot_be_aimed_at():
    assert "behind cover" in refused(shooting((0, -5), terrain={(0, -4): "="}), "attack bo leg")


def test_a_pop_up_attack_steps_out_loses_its_aim_and_steps_back():
    fight = shooting((0, -5)).type("aim bo", "pass", f"paint wall {at(0, -1)}")
    assert (level_of(fight, "attack bo popup"), where(fight, "Ana")[0]) == (10, at(0, 0))
    assert "ducks back" in fight.log()
    archer = mapped(standing("Ana", 0, 0, **armed("Bow", "Bow", 14)), standing("Bo", 0, -5))
    assert "not with a bow" in refused(archer, "attack bo popup")


def in_a_row(**options):
    return shooting((0, -3), standing("Cy", 0, -1, "s"), standing("Di", 0, -5, "s"), **options)


def test_a_miss_is_rolled_against_each_bystander_nearest_first_and_a_dodge_does_not_end_it():
    fight = in_a_row().type("attack bo; dodge; none @ 15 9 5 4 [2]")
    assert fight.targets("stray") == [9, 4]  # Di is at -2 for range, behind two figures
    assert (fight["Cy"].status.hp, fight["Di"].status.hp) == (10, 8)


def test_a_hit_ends_a_stray_shot_and_the_option_turns_them_off():
    assert in_a_row().type("attack bo; none @ 15 9 [2]").targets("stray") == [9]
    assert in_a_row(stray_shots=False).type("attack bo @ 15").targets("stray") == []


def test_a_dodged_shot_goes_on_only_beyond_the_target():
    assert in_a_row().type("attack bo; dodge @ 9 5 12").targets("stray") == [4]


@pytest.mark.parametrize(("check", "level"), [("", 7), ("check", 5)])
def test_opportunity_fire(check, level):
    fight = shooting((-2, -6), level=13).type(f"wait {at(0, -8)},{at(1, -8)},{at(0, -7)} {check}")
    fight.type(f"place bo {at(-2, -6)} ne", f"move {at(0, -8)}")
    assert (level_of(fight, "ana: attack bo"), where(fight, "Ana")[0]) == (level, at(0, 0))


@pytest.mark.parametrize(
    ("hexes", "penalty"), [("4i,5i", 1), ("2i-8i", 2), ("4h..5j", 3), ("3h..5j", 4), ("2h..5j", 5)]
)
def test_the_penalty_grows_with_the_hexes_watched(hexes, penalty):
    assert shooting((0, -7)).preview(f"wait {hexes}").notes == (f"A shot will be at -{penalty}, before range.",)


def test_watching_one_hex_counts_as_aim():
    fight = shooting((0, -6)).type(f"wait {at(0, -5)}", "pass", f"wait {at(0, -5)}", f"move {at(0, -4)}")
    assert level_of(fight, "ana: attack bo") == 14 - 2 + 3
    assert where(fight, "Bo")[0] == at(0, -4)


def test_hexes_must_be_in_view_and_the_target_in_one():
    assert "cannot see" in refused(shooting((0, -6)), f"wait {at(0, 2)}")
    assert "not in a hex" in refused(shooting((0, -6)).type(f"wait {at(0, -2)}"), "ana: attack bo")


def test_a_wait_cuts_into_a_charge_which_has_already_given_up_its_defence():
    fight = mapped(standing("Ana", 0, 0), standing("Bo", 0, -4, "s")).type("wait", "all-out ana strong")
    assert (where(fight, "Bo")[0], fight.question.who) == (at(0, -2), "Ana")
    fight.type("on", "ana: attack bo @ 10 [1] 15")
    assert (fight["Bo"].status.hp, fight.targets("defence"), where(fight, "Bo")[0]) == (7, [], at(0, -1))
    assert len(fight.targets("attack")) == 2


def test_aiming_turns_to_a_foe_who_has_entered_the_hex_from_behind():
    fight = shooting((0, 1)).type("pass", f"move {at(0, 0)}", "aim bo")
    assert where(fight, "Ana") == (at(0, 0), "s")
