"""`roll`, `heal`, and harm for several."""

import pytest
import tierce_brawl as brawl

from tests.engine.effects.fights import crowd, duel, grit
from tests.table.fights import refusal, totals


def test_bare_dice_are_the_game_masters_own_and_are_open():
    fight = duel("set ana dice=real", "roll 2d+2 @ 9")
    assert (totals(fight), fight.log("Ana").splitlines()[-1]) == ([("GM", "dice", 9)], "The GM rolls 9 on 2d6+2.")


def test_each_roll_of_the_same_dice_is_a_new_one():
    assert len({roll["total"] for roll in duel(*["roll d1000"] * 5).rolls}) > 1


def test_a_skill_is_rolled_with_its_modifier_named():
    fight = duel("roll ana sk-2 @ 6")
    assert fight.log() == "Ana rolls skill: 6 vs 7 (skill 9, GM -2), made by 1."


def test_foes_learn_only_whether_it_was_made():
    assert duel("roll bo skill @ 9").log("Ana") == "Bo rolls skill: a failure."


def test_a_group_rolls_one_by_one_and_the_failures_are_listed():
    assert crowd("roll bandit skill @ 3 12 8").log().endswith("Failed: Bandit 2 and Bandit 3.")


def test_a_contest_goes_by_the_margins():
    fight = duel("roll ana skill vs bo speed @ 8 2")
    assert (fight.log().split(". ")[-1], fight.log("Ana").split(". ")[-1]) == ("Bo beats Ana by 2.", "Bo beats Ana.")


def test_the_preview_gives_the_odds_of_a_contest():
    """Of the 1,296 ways for two 2d6 to fall, 146 tie."""
    assert crowd().preview("roll bo skill vs b1").odds[0].percent == pytest.approx(100 * (1296 - 146) / 2 / 1296)


def test_a_player_with_real_dice_is_asked_unless_it_is_secret():
    fight = duel("set ana dice=real", "start")
    seen = fight.seen_by("Ana")
    assert fight.type("roll ana skill secret", "roll 3d secret").seen_by("Ana") == seen
    assert fight.type("roll ana skill").view("Ana").question.roll.target == "9"


def test_at_a_question_roll_alone_still_leaves_the_die_to_the_program():
    fight = duel("set ana dice=real", "start", "attack bo", "roll bo skill")
    assert ([roll["kind"] for roll in fight.rolls], fight.question.who) == (["check"], "Ana")
    assert fight.type("roll").rolls[1]["kind"] == "attack"


@pytest.mark.parametrize(("amount", "left"), [("3", 7), ("20", 10), ("1d @ 2", 6), ("full", 10)])
def test_healing_stops_at_full(amount, left):
    assert grit(duel("injure bo 6", f"heal bo {amount}"), "Bo") == [left]


def test_a_game_without_the_hooks_says_so_and_still_rolls_dice():
    fight = duel(rules=brawl.BY_PHASES)
    assert "Brawl has no healing" in refusal(fight, "heal bo 3")
    assert "Brawl has no rolls by name" in refusal(fight, "roll bo skill")
    assert fight.type("roll bo 2d @ 7").log() == "Bo rolls 7 on 2d6."


def test_one_roll_of_damage_serves_for_several_victims():
    fight = crowd("damage bo b2 ana 1d+2 @ 6")
    assert (grit(fight, "Bo", "b1", "b2", "Ana"), len(fight.rolls)) == ([4, 10, 4, 4], 1)


def test_a_group_is_injured_together():
    assert grit(crowd("injure bandits 3"), "b1", "b2", "b3", "Bo") == [7, 7, 7, 10]
