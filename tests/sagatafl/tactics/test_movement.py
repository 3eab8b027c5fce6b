"""How the tactics move on a map."""

import pytest

from tests.sagatafl.fights import on_map, where
from tierce_engine import Command
from tierce_sagatafl.tactics.play import plain

CATO = {"name": "Cato", "stock": "guard"}


def order(fight, left):
    return plain(fight.type(f"set asa ap={left}").scene, fight["Asa"])


@pytest.mark.parametrize(
    ("start", "left", "action", "values"),
    [
        ("7e", 12, "step", {"to": "8e"}),
        ("5e", 12, "charge", {"target": "bram", "weapon": "Rapier"}),
        ("5e", 11, "walk", {"to": "8e"}),
        ("1e", 12, "run", {"to": "7e"}),
        ("1e", 3, "step", {"to": "2e"}),
    ],
)
def test_it_closes_by_what_suits_the_distance(start, left, action, values):
    assert order(on_map(Asa=f"{start} s", Bram="9e n"), left) == Command(action, "asa", values)


def test_it_goes_round_a_wall_to_a_foe_that_it_cannot_see():
    fight = on_map(Asa="1a s", Bram="3a n", ground={f"2{column}": "#" for column in "abcdefg"})
    assert order(fight, 12) == Command("run", "asa", {"to": "1g"})


def test_it_queues_behind_an_ally_who_fills_the_doorway():
    walls = {f"5{column}": "#" for column in "abcdfghijkl"}
    fight = on_map(CATO | {"player": True}, ground=walls, Asa="1e s", Cato="5e s")
    assert order(fight, 12).values == {"to": "4e"}


@pytest.mark.parametrize(("left", "hex"), [(10, None), (12, "7e"), (16, None)])
def test_it_takes_the_back_with_ap_that_would_buy_no_defence(left, hex):
    fight = on_map(Asa="6f nw", asa={"skills": {"Rapier": 6}})
    assert order(fight, left).values.get("to") == hex


def test_it_gives_ground_when_beset_but_keeps_a_foe_in_reach():
    fight = on_map(CATO, Cato="4e s")
    step = order(fight, 5)
    fight.type(f"step {step.values['to']}")
    assert sorted(fight.scene.distance("asa", foe) for foe in ("bram", "cato")) == [1, 2]


def test_it_faces_its_foe_before_it_waits():
    assert order(on_map(Asa="5e n"), 7) == Command("wait", "asa", {"round": True, "face": "s"})


def test_it_punches_when_its_weapon_lies_too_far_off():
    fight = on_map().type("set asa held= dropped.Rapier=12l")
    assert (order(fight, 6).values["weapon"], where(fight, "Asa")) == ("punch", "5e s")
    assert order(fight.type("set asa dropped.Rapier=3e"), 8).action == "draw"
