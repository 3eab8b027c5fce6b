import pytest
from tierce_brawl import TWO_DICE, Brawl

import tierce_engine as t
from tests.table.fights import duel, refusal, totals
from tierce_table.table import Table


def _boast(scene, order):
    rolled = yield from t.roll(scene.check(order.actor, "boast", "boasts", TWO_DICE, "Skill", 9, margin="success"))
    scene.say_roll(f"{scene[order.actor]} boasts", rolled)


def _dare(scene, order):
    roll = scene.check(order.actor, "dare", "dares", TWO_DICE, "Skill", 7)
    options = (t.Option("jump", roll=lambda flags: roll), t.Option("stay", roll=lambda flags: roll, figure="safe"))
    yield from t.ask(t.Ask(order.actor, "dare", "Jump?", options))


class Boastful(Brawl):
    actions = (
        *Brawl.actions,
        t.Action(name="dare", help="Asks", resolve=_dare),
        t.Action(name="boast", help="Needs a margin", resolve=_boast),
    )


@pytest.mark.parametrize(
    ("typed", "shown", "hits"),
    [
        ("9", 9, True),
        ("10", 10, False),
        ("[5,4]", 9, True),
        ("[6 6]", 12, False),
        ("by3", 6, True),
        ("by0", 9, True),
        ("by-2", 11, False),
        ("by−2", 11, False),
        ("ok", "ok", True),
        ("CRIT", "crit", True),
        ("fail", "fail", False),
    ],
)
def test_each_way_to_report_a_roll_against_9(typed, shown, hits):
    ahead = duel("start", f"attack bo @ {typed}")
    asked = duel("set ana dice=real", "start", "attack bo", typed)
    for fight in (ahead, asked):
        assert totals(fight) == [("Ana", "attack", shown)]
        assert (fight.rolls[0]["success"], fight.rolls[0]["typed"]) == (hits, True)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1", "2 to 12"),
        ("13", "2 to 12"),
        ("by8", "2 to 12"),
        ("[1]", "2 faces"),
        ("[1,7]", "1 to 6"),
        ("[1,2", "brackets"),
        ("3s", "the total, [faces]"),
        ("4.5", "the total, [faces]"),
    ],
)
def test_impossible_dice_are_refused(typed, cause):
    assert cause in refusal(duel("start"), f"attack bo @ {typed}")


def test_a_bare_number_includes_the_adds_and_faces_do_not():
    assert duel("start", "attack bo wild; none @ 3 3")["Bo"].status.grit == 7
    assert duel("start", "attack bo wild; none @ 3 [3]")["Bo"].status.grit == 5
    assert "3 to 8" in refusal(duel("start"), "attack bo wild; none @ 3 2")


def test_the_program_rolls_what_is_not_typed():
    fight = duel("start", "attack bo; duck @ roll 12", seed=4)
    assert [roll["typed"] for roll in fight.rolls] == [False, True, False]


def test_once_anyone_has_real_dice_the_values_fill_only_their_rolls():
    fight = duel("set ana dice=real", "set bo skill=0", "start", "attack bo; duck @ 3 6")
    assert [(roll["by"], roll["typed"]) for roll in fight.rolls] == [("Ana", True), ("Bo", False), ("Ana", True)]
    assert fight["Bo"].status.grit == 4


def test_a_prompt_names_the_roller_the_roll_and_the_number():
    fight = duel("set ana dice=real", "start", "attack bo wild")
    assert fight.question.prompt == "Ana swings at Bo: roll 2d6 against 7"
    assert "the total" in refusal(fight, "")


def test_dice_fill_the_rolls_of_the_round_that_a_line_opens_in_file_order():
    fight = duel("start @ 8 [2]", game="brawl-ap")
    assert (fight["Ana"].points.left, fight["Bo"].points.left) == (8, 7)


def test_dice_wait_through_a_question_unless_the_answer_brings_its_own():
    assert duel("start", "attack bo @ 3 12 6", "duck")["Bo"].status.grit == 4
    assert duel("start", "attack bo @ 3 12 6", "none @ 1")["Bo"].status.grit == 9


def test_an_answer_that_is_never_asked_for_goes_with_its_dice():
    fight = duel("start", "attack bo; duck @ 12 9 4")
    assert fight.notices == ["Not asked for, so not used: duck, nor the dice 9 4."]


def test_dice_typed_at_a_prompt_go_with_an_unasked_answer_too():
    fight = duel("set all dice=real", "start", "attack bo; duck", "12 9")
    assert fight.notices == ["Not asked for, so not used: duck, nor the dice 9."]


def test_the_dice_of_a_barred_defence_are_not_taken_for_damage():
    fight = duel("set bo grit=2", "start", "attack bo; duck @ 3 5 1")
    assert fight.rolls[-1]["kind"] == "damage"
    assert not fight.rolls[-1]["typed"]
    assert "duck, nor the dice 5 1" in fight.notices[0]


def test_an_answer_shows_its_number_or_the_word_that_stands_for_it():
    answers = duel("start", "dare", rules=Boastful()).question.answers
    assert [(answer.roll.target, round(answer.roll.percent)) for answer in answers] == [("7", 58), ("safe", 58)]


def test_spare_dice_are_reported():
    assert duel("start", "attack bo @ 12 4").notices == ["No roll was left for the dice 4."]


def test_a_bad_answer_typed_ahead_does_not_block_the_roll_before_it():
    fight = duel("set ana dice=real", "set bo defence=best", "start", "attack bo; dodge", "3")
    assert "No answer is called 'dodge'" in fight.notices[0]
    assert Table(fight.table.journal).request_for(fight.seat()).topic == t.DEFENCE


def test_a_bad_die_typed_ahead_is_asked_for_again():
    fight = duel("start", "attack bo @ 3 99", "duck")
    assert "cannot be '99'" in fight.notices[0]
    assert fight.question.prompt == "Bo ducks: roll 2d6 against 7"
    assert totals(fight.type("5"))[-1] == ("Bo", "defence", 5)


def test_a_rule_that_needs_the_margin_asks_for_it_even_across_an_edit():
    fight = duel("start", "boast @ ok", rules=Boastful())
    assert "needs the margin" in fight.notices[0]
    assert totals(fight.type("note a pause", "by2")) == [("Ana", "boast", 7)]
    assert totals(fight.type("boast @ fail"))[-1] == ("Ana", "boast", "fail")
