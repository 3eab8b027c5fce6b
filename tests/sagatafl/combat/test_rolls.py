"""Reading d12 pools, the limits of the RD, and Fumbles."""

import pytest

from tests.sagatafl.fights import ap, bout, fep, notes
from tierce_engine import Refusal


def test_the_rd_never_falls_under_2_nor_a_pool_under_one_die():
    fight = bout().type("mod -9 easy until=use", "feint bram", "mod +30 hard", "feint bram")
    assert [(roll["target"], roll["dice"]) for roll in fight.rolls[2:]] == [(2, "7d12"), (12, "1d12")]


def test_a_specialisation_adds_a_die():
    fight = bout().type("attack bram edge; block edge @ 1s 1s")
    assert [roll["dice"] for roll in fight.rolls[2:]] == ["7d12", "5d12"]


@pytest.mark.parametrize(("action", "paid"), [("attack", 10), ("feint", 8), ("disarm", 10)])
@pytest.mark.parametrize(("result", "lost"), [("f-1", 0), ("f-2", 2), ("f-5", 5), ("f-6", 6)])
def test_a_fumble_costs_ap_and_the_worst_leaves_one_prone(action, paid, result, lost):
    fight = bout(fep=2).type(f"{action} bram @ {result}")
    assert (ap(fight, "Asa"), fight["Asa"].status.prone, fep(fight)) == (60 - paid - lost, result == "f-6", 2)


def test_a_fumbled_defence_costs_ap_but_a_strikes_second_roll_is_safe():
    fight = bout().type("power-strike bram; block @ 1s f-3 [1,1,1,1] 1")
    assert (ap(fight, "Bram"), ap(fight, "Asa")) == (20 - 6 - 3, 60 - 14)


@pytest.mark.parametrize(
    ("typed", "total"), [("3", 3), ("3S", 3), ("F-2", -2), ("f2", -2), ("F–3", -3), ("0s", -1), ("fail", -1)]
)
def test_results_are_read_as_people_type_them(typed, total):
    assert bout().type(f"feint bram @ {typed}").rolls[-1]["total"] == total


@pytest.mark.parametrize(
    ("typed", "cause"), [("8s", "at most 7S"), ("f-7", "worst result"), ("[8,8]", "7 faces"), ("crit", "Successes")]
)
def test_an_impossible_result_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        bout().type(f"feint bram @ {typed}")


def test_a_low_rd_rules_out_the_worst_fumbles():
    with pytest.raises(Refusal, match="at RD 6 is F-5"):
        bout(fep=7).type("collect humiliate-2 bram @ f-6")


def test_a_bare_ok_is_enough_to_collect_but_not_to_count_points():
    assert "confused" in notes(bout(fep=3).type("collect confuse-1 bram @ ok"), "Bram")
    assert bout().type("feint bram @ ok").question.roll.dice == "7d12"
