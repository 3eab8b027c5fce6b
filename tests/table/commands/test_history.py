"""Undo, redo, kept dice, `reroll` and `fix`."""

from tests.table.fights import ambush, duel, either_schedule, labels, refusal, totals


@either_schedule
def test_undo_and_redo_go_to_any_depth(game):
    fight, states = duel(game=game), []
    for line in ("start", "feint @ 3", "add Cy speed=0", "mod -1 fog", "injure bo 9", "remove bo", "pass"):
        states.append(fight.table.journal.fight)
        fight.type(line)
    last = fight.table.journal.fight
    assert [fight.type("undo").table.journal.fight for _ in states] == states[::-1]
    assert "nothing to undo" in refusal(fight, "undo")
    assert fight.type("redo 99").table.journal.fight == last


def test_undo_takes_back_a_command_with_its_answers_and_names_it():
    fight = duel("start", "feint @ 3", "pass", "attack bo @ 3", "none @ 6", "undo")
    assert (fight.up, fight["Bo"].status.grit, labels(fight)) == ("Ana", 10, ["feint"])
    assert fight.view().notice == "Took back Ana: attack bo @ 3"


def test_back_takes_back_one_die_which_can_be_typed_afresh():
    fight = duel("set ana dice=real", "start", "attack bo", "3", "back")
    assert fight.question.roll.target == "9"
    assert totals(fight.type("11")) == [("Ana", "attack", 11)]


def test_a_new_command_ends_what_could_be_redone():
    assert "nothing to redo" in refusal(duel("start", "pass", "undo", "lurk"), "redo")


def _blow(fight, *lines):
    return fight.type(*lines).rolls[-1]["faces"]


def test_undo_cannot_reroll_whatever_is_done_in_between():
    for seed in range(8):
        fight = ambush("set all skill=0", "start", seed=seed)
        first = _blow(fight, "attack b1")
        assert _blow(fight, "undo", "note again", "force b1: attack ugo", "attack b2 wild") == first


def test_reroll_gives_new_dice_each_time():
    fight = duel("set all skill=0", "start", "attack")
    assert len({tuple(_blow(fight, "undo 2" if n else "undo", "reroll", "attack")) for n in range(12)}) > 4


def test_typed_dice_are_kept_until_others_are_typed_or_she_rerolls():
    fight = duel("set ana dice=real", "start", "attack @ 11", "undo", "attack wild")
    assert (totals(fight), fight.notices) == ([("Ana", "attack", 11)], ["Ana keeps the 11 rolled before."])
    assert totals(fight.type("undo", "attack @ 12", "undo", "attack")) == [("Ana", "attack", 12)]
    assert fight.type("undo", "reroll", "attack").question.roll


def test_a_kept_roll_is_the_dice_and_not_the_margin():
    assert totals(duel("start", "attack @ by1", "undo", "attack wild")) == [("Ana", "attack", 8)]


def test_kept_damage_takes_the_new_adds():
    assert duel("start", "attack; none @ 3 4", "undo", "attack wild; none")["Bo"].status.grit == 4


def test_dice_of_one_turn_are_not_kept_for_the_next():
    assert duel("set ana dice=real", "start", "attack @ 11", "pass", "attack").question.roll


def test_fix_moves_a_hit_and_runs_the_rest_again_with_the_same_dice():
    fight = ambush("set all defence=best", "start", "attack b3; none @ 3 5", "attack ana", "feint ugo", "injure b3 1")
    rolls = totals(fight)
    fight.type("fix 3 target=b2")
    assert [fight[name].status.grit for name in ("b2", "b3")] == [5, 9]
    assert (totals(fight), fight.up) == (rolls, "Bandit 3")


def test_fix_hands_the_programs_defence_roll_to_the_new_target():
    for seed in range(5):
        fight = ambush("start", "attack b3 @ 3", "duck", seed=seed)
        before = fight.rolls[1]
        assert fight.type("fix 2 b2").rolls[1] == before | {"by": "Bandit 2"}


def test_fix_corrects_a_die_or_an_answer():
    fight = duel("start", "attack; none @ 3 5", "pass", "fix 2 @ 3 1")
    assert (fight["Bo"].status.grit, fight.up) == (9, "Ana")
    assert fight.type("undo", "fix 2; duck @ 3 2")["Bo"].status.grit == 10
    assert "No roll in that entry" in refusal(fight.type("undo"), "fix 3 @ 4")


def test_fix_asks_a_new_target_who_has_a_choice_that_the_old_one_had_not():
    fight = ambush("set b1 grit=2", "start", "attack b1 @ 3 1", "fix 3 b2")
    assert fight.question.who == "Bandit 2"


def test_fix_stops_at_the_first_entry_that_no_longer_fits_and_undo_restores_all():
    fight = ambush("set b2 mook=yes", "start", "attack b3; none @ 3 5", "pass", "attack ana @ 12", "pass")
    before = fight.table.journal.fight
    fight.type("fix 3 target=b2")
    assert fight.up == "Bandit 3"
    assert "Stopped at entry 5" in fight.notices[-1]
    assert "Not run again (2): Bandit 2: attack ana @ 12; Bandit 3: pass" in fight.notices[-1]
    fixed = fight.table.journal.fight
    assert fight.type("undo").table.journal.fight == before
    assert fight.type("redo").table.journal.fight == fixed


def test_a_fix_that_is_itself_illegal_changes_nothing():
    assert "already down" in refusal(ambush("injure b1 10", "start", "attack b2 @ 12"), "fix 3 b1")


def test_fix_runs_again_through_an_edit_beneath_a_question():
    fight = ambush("start", "attack b1 @ 3", "mod -1 fog rolls=all", "duck @ 7 2", "fix 2 b2")
    assert ([fight[name].status.grit for name in ("b1", "b2")], fight.targets("defence")) == ([10, 8], [6])
