"""What feints need of a map, and twin fights that must look the same to a player."""

import pytest

from tests.gurps.fights import armed, at, mapped, penalty, refused, standing, where

LOOKS = ["attack bo", "feint bo", "move bo", "move bo away", f"move {at(0, 3)}", "all-out bo strong", "evaluate bo"]


def assert_twins(one, other):
    assert one.seen_by("Ana") == other.seen_by("Ana")
    assert [one.preview(line, "Ana") for line in LOOKS] == [other.preview(line, "Ana") for line in LOOKS]


def bo_first(*others, bo=None, apart=2, **options):
    return mapped(standing("Bo", 0, -apart, "s", level=16, **bo or {}), standing("Ana", 0, 0), *others, **options)


@pytest.mark.parametrize("trick", ["feint", "ruse"])
@pytest.mark.parametrize(
    ("bo", "apart", "more"),
    [
        ({}, 2, ""),
        ({}, 1, f"then={at(0, -2)}"),
        ({}, 1, f"to={at(1, -1)}"),
        ({"dx": 16, "iq": 16}, 1, "punch"),
        (armed("Long Spear", "Spear", 16), 1, ""),
    ],
)
def test_a_secret_feint_moves_and_reads_as_the_miss_that_it_passes_for(trick, bo, apart, more):
    fooled = bo_first(bo=bo, apart=apart).type(f"{trick} ana {more} @ 9 13")
    assert penalty(fooled) == 6
    assert_twins(fooled, bo_first(bo=bo, apart=apart).type(f"attack ana {more} @ 17"))


def test_a_stray_blow_that_misses_does_not_tell_a_miss_from_a_feint():
    def crowded(line):
        return bo_first(standing("Cy", 3, 0)).type(f"place cy {at(0, 0)}", line)

    missed = crowded("attack ana @ 15 12")
    assert missed.targets("stray") == [9]
    assert_twins(crowded("feint ana @ 9 13"), missed)


def test_a_hidden_foe_does_not_show_in_routes_or_retreats():
    one, other = (
        bo_first(standing("Cy", *offset, hidden=True)).type("attack ana @ 10") for offset in ((0, 1), (5, -5))
    )
    assert refused(one, "dodge retreat=1a") == refused(other, "dodge retreat=1a")
    assert_twins(one.type("parry @ 9"), other.type("parry @ 9"))


def test_a_retreat_into_a_hidden_foe_reveals_him():
    fight = bo_first(standing("Cy", 0, 1, hidden=True)).type("attack ana; dodge retreat @ 10 9")
    assert (where(fight, "Ana")[0], fight["Cy"].hidden) == (at(0, 0), False)


def test_a_hidden_foe_in_the_line_of_fire_does_not_show_until_he_is_hit():
    def shot(offset, dice):
        ana = standing("Ana", 0, 0, **armed("Pistol", "Guns", 14))
        return mapped(ana, standing("Bo", 0, -5), standing("Cy", *offset, hidden=True)).type(f"attack bo @ {dice}")

    in_line = shot((0, -2), "15 12")
    assert len(in_line.targets("stray")) == 1
    assert_twins(in_line, shot((4, 0), "15"))


@pytest.mark.parametrize("line", ["wait", f"wait {at(0, -1)}", "evaluate ana", "defend parry"])
def test_a_quiet_maneuver_does_not_show_on_the_map(line):
    assert_twins(bo_first(apart=3).type(line), bo_first(apart=3).type("pass"))


def test_a_feint_needs_the_foe_in_front_and_cannot_be_made_from_behind():
    assert "must face" in refused(bo_first(apart=1), "feint ana face=n")
    assert "from behind" in refused(bo_first(apart=1).type("place ana s"), "ruse ana")


def test_a_beat_needs_only_reach():
    fight = bo_first(apart=1).type("attack ana; parry @ 10 9", "pass", "place ana s")
    assert fight.preview("beat ana").problem == ""
    assert "to reach Ana" in refused(fight.type(f"place ana {at(0, 2)}"), "beat ana")


def test_a_feint_outlasts_the_foes_running_but_not_losing_sight_of_him():
    def after(terrain):
        return penalty(bo_first(terrain=terrain).type("feint ana @ 9 13", f"move {at(0, 2)}"))

    assert (after({}), after({(0, 1): "#"})) == (6, 0)


def test_evaluate_and_spotting_need_a_view():
    assert "no clear line" in refused(bo_first(terrain={(0, -1): "#"}), "evaluate ana")
    for facing, sees in (("n", "has fooled"), ("s", "no trick")):
        fight = bo_first(standing("Ugo", 0, 4, skills={"Tactics": 14})).type("pass", "pass", "concentrate ana @ 9")
        assert sees in fight.type("feint ana @ 9 13", f"place ugo {facing}", "spot ugo").log()
