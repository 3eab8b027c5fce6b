"""Group orders, and fighters who are handed to a tactic."""

import pytest

from tests.table.fights import ambush, duel, refusal, totals


def _swings(fight):
    return [line.split(":")[0].replace(" swings at", "") for line in fight.log().splitlines() if " swings" in line]


def _bandits_up(*lines):
    return ambush("start", "pass", *lines)


def test_each_member_gets_its_own_target_and_its_share_of_a_row_of_dice():
    fight = _bandits_up("bandit: attack ana ugo ana @ 10 11 12")
    assert _swings(fight) == ["Bandit 1 Ana", "Bandit 2 Ugo", "Bandit 3 Ana"]
    assert ([total for _, _, total in totals(fight)], fight.up) == ([10, 11, 12], "Ugo")


def test_with_no_targets_each_repeats_its_last():
    fight = _bandits_up("bandits: a ugo ana ugo @ 12 12 12", "pass", "pass", "bandit: a @ 12 12 12")
    assert _swings(fight)[3:] == _swings(fight)[:3] == ["Bandit 1 Ugo", "Bandit 2 Ana", "Bandit 3 Ugo"]


def test_an_order_stops_for_each_players_defence():
    fight = _bandits_up("set party dice=real", "set bandit skill=12", "bandit: attack ana ugo")
    assert fight.question.who == "Ana"
    assert fight.type("duck @ 2", by="Ana").question.who == "Ugo"
    assert fight.type("duck", "2", by="Ugo").question.who == "Ana"


def test_the_row_of_dice_outlasts_a_question_and_another_fighters_turn():
    fight = ambush("order ugo after b1", "start", "bandit: attack ana @ 3 2 11 12", "pass", "duck", "pass")
    assert [total for _, _, total in totals(fight)] == [3, 2, 11, 12]


def test_the_fallen_are_skipped_and_their_dice_pass_on():
    fight = ambush("start", "bandit: attack ana ugo ana @ 11 12", "injure b1 10", "pass")
    assert (_swings(fight), fight.scene.fight.queued) == (["Bandit 2 Ugo", "Bandit 3 Ana"], {})
    assert [total for _, _, total in totals(fight)] == [11, 12]


def test_targets_go_only_to_those_who_are_standing_and_yet_to_act():
    fight = _bandits_up("pass", "injure b2 10")
    assert "only 1 of them" in refusal(fight, "bandit: attack ana ugo")
    assert _swings(fight.type("bandit: attack ugo @ 12")) == ["Bandit 3 Ugo"]


def test_each_member_is_one_undo_step_and_undo_pauses_the_rest():
    fight = _bandits_up("bandit: attack ana @ 10 11 12", "undo", "undo", "note wait", "set b2 skill=3")
    assert (fight.up, fight.view().status) == ("Bandit 2", "Bandit 2 to act: type an action, or go")
    assert fight.type("go").targets("attack") == [7, 3, 7]


def test_the_remaining_orders_can_be_changed_or_cancelled():
    fight = _bandits_up("bandit: attack ana @ 3 2 11 12", "bandit: attack ugo", "cancel b3", "duck")
    assert (_swings(fight), fight.up) == (["Bandit 1 Ana", "Bandit 2 Ugo"], "Bandit 3")


def test_cancelling_orders_tells_of_the_dice_that_go_with_them():
    fight = _bandits_up("bandit: attack ana @ 10 11 12", "undo", "undo", "cancel")
    assert fight.log().endswith("The group order's dice are not used: 11 12.")


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("bandit: attack", "Ana or Ugo"),
        ("bandit: attack ana zed", "No fighter is called 'zed'"),
        ("bandit: attack ana @ 99", "2 to 12"),
        ("bandit: attack ana; dodge @ 3", "duck or none"),
    ],
)
def test_a_mistaken_order_leaves_nothing_waiting(line, advice):
    assert advice in refusal(_bandits_up(), line)


def test_an_impossible_die_later_in_the_row_is_asked_for_again():
    fight = _bandits_up("bandit: attack ana @ 12 99 12")
    assert fight.question.prompt == "Bandit 2 swings at Ana: roll 2d6 against 7"
    assert "cannot be '99'" in fight.notices[0]


@pytest.mark.parametrize("instead", [["bandit: attack ana"], ["attack ana", "attack ana"]])
def test_when_an_order_is_refused_another_takes_its_place_and_its_dice(instead):
    fight = _bandits_up("set ugo grit=1", "bandit: attack ugo @ 3 1 11 12")
    assert fight.notices[0].startswith("Bandit 2's order did not run: Ugo is already down.")
    fight.type(*instead)
    assert totals(fight)[2:] == [("Bandit 2", "attack", 11), ("Bandit 3", "attack", 12)]


def test_no_order_outlasts_the_fight():
    fight = _bandits_up("remove ana", "set ugo grit=1", "bandit: attack ugo @ 3 1")
    assert (fight.view().over, fight.scene.fight.queued) == (True, {})


def test_with_action_points_each_member_acts_once_when_its_turn_comes():
    fight = ambush("set all skill=0", "start @ 8 4 7 7 6", "bandit: attack ana", "pass", game="brawl-ap")
    assert (_swings(fight), fight.up) == (["Bandit 1 Ana"], "Ana")  # she still has the most points
    assert _swings(fight.type("pass", "pass"))[1:] == ["Bandit 2 Ana", "Bandit 3 Ana"]
    assert fight.type("pass").up.startswith("Bandit")


def test_a_tactic_plays_a_fighter_until_she_takes_it_back():
    fight = duel("set bo skill=0", "start", "pass", "auto bo")
    assert (_swings(fight), fight.up) == (["Bo Ana"], "Ana")
    assert fight.type("pass", "undo").up == "Bo"
    assert fight.type("auto bo off", "pass", "pass").up == "Bo"


def test_a_tactic_answers_for_its_fighter():
    assert duel("auto bo", "set bo skill=12", "start", "attack @ 3").targets("defence")[0] == 12


def test_tactics_on_every_side_stop_for_the_game_master_after_a_round():
    fight = duel("set all skill=0", "auto all", "start")
    round = fight.view().round
    assert "Type go" in fight.notices[-1]
    assert fight.type("note still here").view().round == round < fight.type("go").view().round
