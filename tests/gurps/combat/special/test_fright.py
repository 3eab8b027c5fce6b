"""Fright Checks (B360)."""

import pytest

from tests.gurps.fights import duel, trio


@pytest.mark.parametrize(
    ("keys", "level"),
    [
        ({}, 8),
        ({"traits": ["Combat Reflexes"]}, 10),
        ({"traits": ["Fearlessness 3"]}, 11),
        ({"will": 14, "traits": ["Combat Reflexes"]}, 13),
    ],
)
def test_a_fright_check_is_will_with_its_bonuses_and_at_most_13(keys, level):
    assert duel(keys).type("roll ana fright-2 @ 3").targets("check") == [level]


def test_the_unfazeable_pass_while_the_rest_of_the_party_fails():
    fight = trio({"traits": ["Unfazeable"]}).type("roll party fright-2 @ 18 9 4")
    assert (fight["Ana"].conditions, fight["Ugo"].conditions) == ((), ("stunned",))


def test_the_mildest_result_costs_one_turn():
    fight = duel().type("roll bo fright @ 11 3", "pass")
    assert (fight.up, fight["Bo"].conditions) == ("Ana", ())
    assert fight.type("pass").up == "Bo"


@pytest.mark.parametrize(("table", "level"), [(5, 10), (7, 8)])
def test_stun_ends_on_a_will_roll_which_a_worse_result_modifies(table, level):
    fight = duel().type(f"roll bo fright-2 @ 9 {table}", "pass @ 12", "pass @ 7")
    assert (fight.targets("check")[1:], fight["Bo"].conditions) == ([level, level], ())


def test_a_long_stun_allows_no_roll_until_its_seconds_have_passed():
    fight = duel().type("roll bo fright @ 11 9 3", "pass", "pass")
    assert fight.targets("check") == [10]
    assert fight.type("pass @ 9")["Bo"].conditions == ()


def test_a_graver_result_is_named_for_the_game_master():
    fight = duel().type("roll bo fright @ 16 15")
    assert "21: Bo panics" in fight.question.prompt
