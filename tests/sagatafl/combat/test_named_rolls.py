"""The rolls that the game master calls for."""

import pytest

from tests.sagatafl.fights import ap, bout, hits, last
from tests.table.fights import refusal


@pytest.mark.parametrize(
    ("what", "dice", "rd"),
    [
        ("dodge", 6, 8),
        ("dodge+1", 6, 7),
        ("dodge-2", 6, 10),
        ("dodge rd+2", 6, 10),
        ("dodge+1 rd10 edge", 7, 9),
        ("dodge-6", 4, 12),
        ("st", 4, 8),
        ("per", 2, 8),
        ("power strike", 4, 8),
        ("shield", 1, 8),
        ("5dice-1", 5, 9),
    ],
)
def test_the_trait_gives_the_pool_and_a_bonus_lowers_the_rd(what, dice, rd):
    rolled = bout().type(f"roll asa {what}").rolls[-1]
    assert (rolled["kind"], rolled["dice"], rolled["target"]) == ("check", f"{dice}d12", rd)


def test_wounds_hinder_every_roll_and_prone_only_fighting_skills():
    fight = bout().type("set asa wounds=1 prone=yes", "roll asa strength", "roll asa rapier", "roll asa dodge")
    assert fight.targets("check") == [9, 11, 11]


def test_a_fumble_is_named_and_costs_nothing_and_a_sense_roll_is_safe():
    fight = bout().type("roll asa balance @ [4,2,1]")
    assert ("a Major Fumble" in last(fight), ap(fight, "Asa")) == (True, 60)
    assert last(fight.type("roll asa per @ [1,1]")).endswith("f-1 on 2d12 vs 8, a failure.")


def test_a_group_names_who_failed():
    assert last(bout(None, None, {"name": "Cato"}).type("roll all balance 2s @ 2s 1s 3s")).endswith("Failed: Bram.")


@pytest.mark.parametrize(("dice", "told"), [("3s 1s", "Asa beats Bram by 2."), ("f-1 f-5", "Asa and Bram tie.")])
def test_a_contest_subtracts_successes(dice, told):
    assert last(bout().type(f"roll asa strength vs bram @ {dice}")).endswith(told)


def test_the_odds_of_a_contest_are_exact():
    odds = bout().preview("roll asa strength+1 vs bram").odds[0]
    assert odds.percent == pytest.approx(100 * float((hits(4, 7) > hits(3)).probability(True)), abs=0.01)


def test_a_trait_that_the_sheet_lacks_is_refused_with_what_to_type():
    assert "4dice" in refusal(bout(), "roll asa will")
