"""What a newcomer types to `effect`, `end` and `roll`, and what the panes and the help make of it."""

import pytest

from tests.engine.effects.fights import crowd, duel, notes
from tests.table.fights import refusal


@pytest.mark.parametrize(
    ("what", "note"),
    [("blind for 3", "blind 3 turns"), ("blind 2 rounds", "blind 2 Rounds"), ("blind for 1min", "blind 10 Rounds")],
)
def test_a_time_needs_no_key(what, note):
    assert notes(duel("start", f"effect bo {what}"), "Bo") == (note,)


def test_a_number_that_is_no_time_stays_in_the_name():
    assert notes(duel("start", "effect bo owes 3 coins"), "Bo") == ("owes 3 coins",)


def test_dice_in_the_name_are_refused():
    assert "injure=1d6" in refusal(duel("start"), "effect bo poison 1d6 for=3")


def test_the_game_master_is_told_when_an_effect_does_nothing():
    assert "only kept track of" in duel("start", "effect bo blnd").log()
    assert "only kept track of" not in duel("start", "effect bo blind").log()


def test_a_condition_in_the_name_is_shown_once():
    assert notes(duel("start", "effect bo sand blind for=2"), "Bo") == ("sand blind 2 turns",)


def test_one_effect_on_a_group_is_one_sentence_and_one_row():
    fight = crowd("start", "effect b1 b2 bless attack+1")
    assert fight.log().endswith("Bless on Bandit 1 and Bandit 2: attack +1.")
    assert [row.scope for row in fight.view().modifiers] == ["Bandit 2 and Bandit 1, attack +1"]


def test_a_fighters_row_holds_only_the_newest_effects():
    fight = duel("start", *(f"effect bo {name}" for name in "cdefghijk"))
    assert notes(fight, "Bo") == (*"fghijk", "3 more")


def test_end_takes_a_modifier():
    assert duel("start", "mod -3 darkness", "end dark").view().modifiers == ()


def test_in_a_contest_a_bonus_is_the_first_sides_own():
    assert duel("start", "roll ana skill+2 vs bo").targets("check") == [11, 7]


def test_the_help_lists_what_this_game_can_name():
    effect, roll = (str(duel(f"help {word}").reply.page) for word in ("effect", "roll"))
    assert all(word in effect for word in ("dazed", "-4 to hit", "grit", "minutes"))
    assert "skill and speed" in roll
