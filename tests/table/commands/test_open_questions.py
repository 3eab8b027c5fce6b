"""Interruptions, and the game master's edits beneath an open question."""

from tests.table.fights import ambush, duel, either_schedule, refusal, totals, turns
from tierce_table.table import Table


def test_an_interruption_returns_to_the_turn_that_it_cut_into():
    fight = ambush("start", "lurk", "pass", "ana: attack b3 @ 12")
    assert "not Ana's turn" in refusal(fight, "ana: attack b3")
    assert turns(fight, 4) == ["Bandit 2", "Bandit 3", "Ugo", "Ana"]


@either_schedule
def test_an_interruption_at_a_question_returns_to_that_question(game):
    fight = duel("start", "lurk", "attack ana @ 3", "ana: attack bo @ 4", game=game)
    assert fight.question.prompt == "Ana hits Bo. Defend?"
    assert fight.type("duck @ 2").question.prompt == "Bo hits Ana. Defend?"
    fight.type("none @ 5")
    assert fight["Ana"].status.grit == 5
    assert fight.log().count("Bo swings") == 1


def test_interruptions_nest():
    fight = ambush("start", "lurk", "lurk", "attack ugo @ 3", "ana: attack b3 @ 3", "b1: attack ana @ 3")
    asked = [(fight.question.who, fight.type("none @ 1"))[0] for _ in range(3)]
    assert (asked, fight.up) == (["Ana", "Bandit 3", "Ugo"], "Bandit 3")


def test_an_attacker_felled_by_an_interruption_does_not_finish_the_blow():
    fight = ambush("set b1 mook=yes", "start", "lurk", "attack ugo @ 3", "ana: attack b1; none @ 3 1")
    assert (fight.question, fight.up, fight["Ugo"].status.grit) == (None, "Bandit 2", 10)
    assert "The open attack is cancelled" in fight.notices[0]


def test_naming_the_one_who_is_asked_answers_and_does_not_interrupt():
    assert duel("start", "lurk", "attack ana @ 3", "ana: duck @ 2").targets("defence") == [9]


def test_an_edit_leaves_the_question_open_with_new_numbers():
    fight = duel("start", "attack bo @ 3", "mod +2 cover on=bo rolls=defence", "add Cy speed=1", "note wait")
    assert fight.question.answers[0].roll.target == "9"
    assert totals(fight.type("duck @ 9")) == [("Ana", "attack", 3), ("Bo", "defence", 9)]


def test_an_answer_after_a_secret_edit_is_a_new_paragraph_only_for_the_game_master():
    fight = duel("start", "attack bo @ 3", "note wait", "none @ 4")
    assert fight.log().splitlines()[-2:] == ["Note: wait", "Bo takes 4."]
    assert fight.log("Ana") == "Ana swings at Bo: 3 vs 9, a hit. Bo is hurt."


def test_an_edit_that_turns_the_hit_into_a_miss_closes_the_question():
    fight = duel("start", "attack bo @ 8", "mod -2 darkness")
    assert (fight.question, fight.up) == (None, "Bo")
    assert fight.log().endswith("Ana swings at Bo: 8 vs 7 (Skill 9, darkness -2), a miss.")


def test_removing_the_target_cancels_the_action_which_keeps_its_dice():
    fight = ambush("start", "attack b1 @ 3", "remove b1")
    assert (fight.question, fight.up) == (None, "Ana")
    assert totals(fight.type("attack b2"))[-1] == ("Ana", "attack", 3)


@either_schedule
def test_removing_the_attacker_at_a_question_moves_on(game):
    fight = ambush("set ana speed=20", "start", "attack b1 @ 3", "remove ana", game=game)
    assert fight.question is None
    assert fight.up.startswith("Bandit")


def test_removing_someone_whose_points_are_awaited_asks_the_next():
    fight = ambush("set party dice=real", "start", "remove ana", game="brawl-ap")
    assert fight.question.who == "Ugo"


def test_a_standing_defence_given_at_the_question_answers_it():
    assert duel("start", "attack bo @ 3 2", "set bo defence=best").targets("defence") == [7]


def test_a_fighter_cannot_slip_a_second_action_under_its_own():
    assert "Bo must answer first" in refusal(duel("start", "attack bo @ 3"), "force pass")


def test_another_table_on_the_same_history_asks_the_same():
    fight = duel("set all dice=real", "start", "attack bo", "3", "duck")
    assert Table(fight.table.journal).view(fight.seat()) == fight.view()


def test_questions_do_not_pile_up_without_end():
    fight = duel("start", *(f"add Cy{n} dice=real" for n in range(10)), game="brawl-ap")
    assert "limit" in refusal(fight, "add Di dice=real")


def test_an_action_forced_out_of_turn_is_logged_once_across_its_question():
    fight = duel("start", "force bo: attack ana @ 3", "none @ 4")
    assert totals(fight) == [("Bo", "attack", 3), ("Bo", "damage", 4)]
