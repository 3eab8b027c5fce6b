"""Tactics on a map."""

from tests.gurps.fights import armed, at, mapped, standing, where


def played_by_tactic(ana, bo_offset, *others, **options):
    """Ana's first turn. Bo faces south and takes every blow."""
    bo = standing("Bo", *bo_offset, "s", defence="none", hp=100)
    return mapped(standing("Ana", 0, 0, **ana), bo, *others, **options).type("auto ana plain")


def test_a_tactic_goes_round_a_wall_to_a_foe_out_of_sight():
    fight = played_by_tactic({}, (0, -4), terrain={(-1, -1): "#", (0, -2): "#", (1, -2): "#"})
    assert fight.scene.distance("ana", "bo") == 1


def test_a_tactic_steps_to_a_flank():
    assert where(played_by_tactic({}, (1, -1)), "Ana")[0] == at(0, -1)


def test_a_shooter_steps_clear_of_an_ally():
    fight = played_by_tactic(armed("Pistol", "Guns", 16), (0, -3), standing("Ugo", 0, -1))
    assert (len(fight.targets("attack")), "in the way" in fight.log()) == (1, False)


def test_a_long_spear_is_shortened_against_a_foe_inside_its_reach():
    spearman = standing("Ana", 0, 0, **armed("Long Spear", "Spear", 14))
    fight = mapped(spearman, standing("Bo", 0, -3, "s", defence="none", hp=100)).type(
        "attack bo @ 16", f"move {at(0, -1)}"
    )
    assert "at reach 2" in fight.type("auto ana plain").log()
    assert (len(fight.type("pass").targets("attack")), fight.scene.distance("ana", "bo")) == (2, 2)
