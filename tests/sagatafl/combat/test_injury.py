"""Damage, Wounds and slayings."""

import pytest

from tests.sagatafl.fights import bout, last, numbers


@pytest.mark.parametrize(
    ("damage", "wounds", "state"),
    [
        (2, 0, "fighting"),
        (3, 1, "fighting"),
        (5, 1, "fighting"),
        (6, 3, "fighting"),
        (11, 3, "fighting"),
        (12, 6, "out"),
        (17, 6, "out"),
        (18, 6, "dead"),
    ],
)
def test_the_wound_ladder(damage, wounds, state):
    for line in (f"injure bram {damage}", f"damage bram {damage + 4}"):
        status = bout().type(line)["Bram"].status
        assert (status.wounds, status.state) == (wounds, state)


@pytest.mark.parametrize(
    ("blow", "end"),
    [
        ("23 cut", "killed outright"),
        ("24 cut", "beheaded"),
        ("27 cut", "skull"),
        ("30 cut", "in two"),
        ("35 cut", "in two"),
        ("36 cut", "head to foot"),
        ("36", "killed outright"),
    ],
)
def test_spectacular_slayings_need_an_edge(blow, end):
    assert end in last(bout().type(f"injure bram {blow}"))


def test_small_wounds_add_up_to_end_a_fight():
    fight = bout().type("injure bram 6", "injure bram 3", "injure bram 3")
    assert not fight.view().over
    assert fight.type("injure bram 3").view().over


def test_a_mook_drops_at_a_wound_but_not_at_a_scratch():
    fight = bout({}, {"mook": True})
    assert [fight.type(f"injure bram {n}")["Bram"].status.state for n in (2, 3)] == ["fighting", "out"]


def test_setting_wounds_fells_and_revives():
    fight = bout().type("set bram wounds=6")
    assert fight.view().over
    assert not fight.type("set bram wounds=2").view().over
    assert numbers(fight.type("injure bram 20", "set bram state=fighting"), "Bram")["wounds"] == 5
    assert fight.type("set out_at=5")["Bram"].status.state == "out"


def test_survivors_carry_their_wounds_and_nothing_else():
    fight = bout(fep=3).type("injure asa 3", "set asa prone=yes cfp=2", "injure bram 18")
    rules, scene = fight.scene.rules, fight.scene
    _, status = rules.carry_over(scene, fight["Asa"])
    assert (status.wounds, status.prone, status.cfp, status.fep) == (1, False, 12, {})
    assert rules.carry_over(scene, fight["Bram"]) is None


def test_recorded_damage_is_worked_out_like_a_rolled_blow():
    told = "Less AV 4. 6 through vs Hardiness 3: Bram takes a Major Wound."
    assert last(bout().type("damage bram 10")) == f"Damage: 10. {told}"
    assert last(bout().type("attack bram; none @ 2s 10")).endswith(told)
