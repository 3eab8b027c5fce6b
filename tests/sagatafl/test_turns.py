"""Initiative, the Bank and the AP count."""

import pytest

from tests.sagatafl.fights import ap, bout, duel, last, numbers
from tierce_engine import Refusal


@pytest.mark.parametrize(
    ("result", "granted"),
    [
        ("2s", (12, 12, 12)),
        ("f-1", (8, 8, 8)),
        ("f-2", (6, 6, 7)),
        ("f-3", (4, 5, 6)),
        ("f-4", (2, 3, 5)),
        ("f-5", (0, 1, 3)),
        ("f-6", (0, 0, 1)),
    ],
)
def test_the_initiative_table(result, granted):
    for level, points in enumerate(granted):
        assert ap(duel({}, {"warrior_reflexes": level}).type(f"start @ 3s {result}"), "Bram") == points


def test_surprise_is_rd_12_for_one_round():
    fight = duel({}, {"surprised": True}).type("start @ 3s 1s", "wait", "wait")
    assert fight.targets("initiative") == [8, 12, 8, 8]


def test_ties_go_to_the_higher_reflexes():
    assert duel({"reflexes": 2}).type("start @ 1s 1s").up == "Bram"


def test_the_bank_has_a_capacity_and_never_builds_up():
    fight = duel().type("start @ 3s 1s", "wait", "wait @ 1s 1s", "wait", "wait @ 1s 1s")
    assert (ap(fight, "Asa"), ap(fight, "Bram")) == (14, 13)


def test_a_waiter_is_asked_again_after_an_action_unless_waiting_out_the_round():
    assert duel().type("start @ 3s 1s", "wait", "step").up == "Asa"
    fight = duel().type("start @ 3s 1s", "wait round", "step")
    assert fight.up == "Bram"
    assert fight.type("wait @ 3s 1s").up == "Asa"


def test_a_waiter_with_most_ap_may_cut_in_but_nobody_else():
    fight = duel().type("start @ 3s 1s")
    with pytest.raises(Refusal, match="not Bram's turn"):
        fight.type("bram: step")
    fight.type("wait round", "asa: attack bram; block @ 1s 1s")
    assert (ap(fight, "Asa"), ap(fight, "Bram"), fight.up) == (3, 5, "Bram")


def test_a_turn_too_poor_for_a_step_plays_itself_in_silence():
    fight = duel().type("start @ 1s f-6", "attack bram @ f-1 3s 1s")
    assert fight.view().round == 2
    assert "wait" not in fight.log()


def test_an_action_cheaper_than_a_step_keeps_the_turn():
    fight = duel({"speed": {"feint": 9}}).type("start @ 1s f-6", "attack bram @ f-1")
    assert (fight.view().round, fight.up, ap(fight, "Asa")) == (1, "Asa", 1)


def test_a_late_arrival_rolls_initiative_and_the_turn_stays_put():
    fight = bout().type("add guard @ 2s")
    assert (numbers(fight, "Guard")["ap"], fight.up) == (12, "Asa")
    assert "Initiative for Guard" in last(fight)


def test_an_armed_fighter_keeps_the_turn_for_a_punch_cheaper_than_a_step():
    assert bout({}, {"speed": {"punch": 7}}).type("set bram ap=1", "wait").up == "Bram"


def test_nobody_cuts_in_at_an_open_question():
    with pytest.raises(Refusal):
        bout().type("wait", "attack asa @ 1s", "asa: step")
