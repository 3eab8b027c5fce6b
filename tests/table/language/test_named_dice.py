"""`@ bo:11`, and what is said of dice that find no roll."""

import pytest
from tierce_brawl import TWO_DICE, Brawl

import tierce_engine as t
from tests.table.fights import ambush, duel, refusal, totals
from tierce_saves.save.opening import open_save, start_save
from tierce_table.seats import Seat
from tierce_table.table import Table

BLOW = [("Ana", "attack", 3), ("Bo", "defence", 11), ("Ana", "damage", 4)]


def _sense(scene, order):
    for unseen in (True, False):
        yield from t.roll(scene.check(order.actor, "sense", "senses", TWO_DICE, "Skill", 7, unseen=unseen))


class Wary(Brawl):
    actions = (*Brawl.actions, t.Action(name="sense", help="A secret roll, then an open one", resolve=_sense))


@pytest.mark.parametrize("real", ["note nobody", "set ana dice=real", "set bo dice=real", "set all dice=real"])
@pytest.mark.parametrize(
    "dice", ["ana:3 bo:11 ana:4", "bo:11 ana:3 ana:4", "A:3, an: [4], B:[5, 6]", "b:by -4 a:by6 a:4"]
)
def test_each_die_goes_to_its_roller_in_any_order_whoever_has_real_dice(real, dice):
    fight = duel(real, "start", f"attack bo; duck @ {dice}")
    assert (totals(fight), fight.notices) == (BLOW, [])


@pytest.mark.parametrize("dice", ["bo:11 3 4", "3 4 bo:11", "11 4 ana:3", "11 ana:3 ana:4"])
def test_unnamed_dice_fill_what_the_named_ones_leave(dice):
    assert totals(duel("start", f"attack bo; duck @ {dice}")) == BLOW


@pytest.mark.parametrize("name", ["b3", "bandit3", '"Bandit 3"', "bandit 3", "ban 3"])
def test_a_roller_is_named_as_a_target_is(name):
    assert totals(ambush("start", f"attack b3; duck @ 3 {name}:2"))[1] == ("Bandit 3", "defence", 2)


def test_a_quoted_name_may_hold_any_mark():
    fight = duel('set bo name="Orc: [Chief; #2"', "start", 'attack orc; duck @ "orc: [chief; #2":2 3')
    assert [total for _, _, total in totals(fight)] == [3, 2]


def test_roll_leaves_one_fighters_die_to_the_program():
    fight = duel("set all dice=real", "start", "attack bo; duck @ bo:roll ana:3 ana:4")
    assert [roll["typed"] for roll in fight.rolls[:2]] == [True, False]


@pytest.mark.parametrize(
    ("dice", "cause"),
    [("zed:3", "No fighter is called 'zed'"), ("b:3", "could be"), ("ana:", "after the colon"), ("ana:13", "2 to 12")],
)
def test_a_mistaken_named_die_changes_nothing(dice, cause):
    assert cause in refusal(ambush("start"), f"attack b1 @ {dice}")


@pytest.mark.parametrize("line", ["ana:3 bo:11 ana:4", "bo:11 3 4", "3 bo:11 4", "3 ana:4 bo:11", "@ bo:11 ana:3 4"])
def test_named_dice_are_taken_at_a_prompt(line):
    assert totals(duel("set all dice=real", "start", "attack bo; duck", line)) == BLOW


def test_a_die_for_someone_else_leaves_the_prompt_open():
    fight = duel("set all dice=real", "start", "attack bo; duck", "bo:11")
    assert fight.question.who == "Ana"
    assert totals(fight.type("3 4")) == BLOW


@pytest.mark.parametrize("answer", ["duck @ 11", "duck @ bo:11"])
def test_dice_typed_with_an_answer_replace_only_that_fighters(answer):
    fight = duel("start", "attack bo @ ana:3 bo:2 ana:4", answer)
    assert totals(fight) == BLOW
    assert fight.notices == ["Replaced by the dice typed with the answer, so not used: Bo:2."]


def test_named_dice_wait_through_an_edit_and_a_save(tmp_path):
    fight = duel()
    start_save(fight.table.journal, tmp_path / "a.toml")
    fight.type("start", "attack bo @ bo:11 ana:3 ana:4", "set bo name=Cy", "set cy name=Bo").table.journal.close()
    fight.table = Table(open_save(tmp_path / "a.toml")[0])
    assert totals(fight.type("duck")) == BLOW


def test_a_barred_defence_takes_only_the_defenders_dice_with_it():
    fight = duel("set bo grit=2", "start", "attack bo; duck @ ana:3 bo:5 ana:1")
    assert totals(fight) == [("Ana", "attack", 3), ("Ana", "damage", 1)]
    assert fight.notices == ["Not asked for, so not used: duck, nor the dice Bo:5."]


def test_a_die_that_would_not_do_is_asked_for_and_not_filled_by_the_next():
    fight = duel("start", "attack bo @ ana:3 bo:99 ana:4", "duck", "note wait")
    assert totals(fight.type("11")) == BLOW


@pytest.mark.parametrize("answer", ["", "; duck"])
def test_a_group_order_gives_each_member_its_own(answer):
    fight = ambush("set ana dice=real", "start", "pass", f"bandit: attack ana{answer} @ b3:10 b1:12 b2:11")
    assert totals(fight) == [("Bandit 1", "attack", 12), ("Bandit 2", "attack", 11), ("Bandit 3", "attack", 10)]


def test_a_members_own_action_leaves_the_others_their_named_dice():
    fight = ambush("start", "pass", "bandit: attack ana @ b1:12 b2:11 b3:10", "undo 2", "attack ugo @ 9")
    assert [total for _, _, total in totals(fight)] == [12, 9, 10]
    assert fight.notices == ["The group order's dice are not used: Bandit 2:11."]


def test_the_dice_of_a_group_with_nobody_left_are_reported():
    fight = ambush("start", "add Cy", "bandit: attack ana @ b2:11", "remove bandit")
    assert fight.notices == ["Nobody in the group is left to use the dice Bandit 2:11."]


def test_fix_changes_one_fighters_die_and_keeps_the_others():
    fight = duel("add Cy speed=1", "start", "attack bo; duck @ 3 12 4", "remove bo", "fix 3 @ bo:11")
    assert totals(fight) == BLOW
    assert "left for the dice Cy:5" in refusal(fight, f"fix {fight.table.journal.path()[2]} @ cy:5")


def test_a_player_names_only_their_own_fighters():
    fight = ambush("start")
    assert refusal(fight, "attack b1 @ b1:12", by="Ana") == "You do not play Bandit 1."
    assert refusal(fight, "attack b1 @ ugo:12", by="Ana") == "You do not play Ugo."
    assert totals(fight.type("attack b1 @ ana:12", by="Ana")) == [("Ana", "attack", 12)]


@pytest.mark.parametrize("name", ["anvil", "anvl", "an", "zed"])
def test_a_hidden_name_is_to_a_player_as_if_nobody_had_it(name):
    twins = duel("start"), duel("add Anvil hidden speed=0", "start")
    line = f"attack bo @ {name}:12"
    assert twins[0].preview(line, "Ana") == twins[1].preview(line, "Ana")
    assert len({fight.table.send(fight.seat("Ana"), line) for fight in twins}) == 1


def test_only_the_game_master_can_fill_a_secret_roll():
    def typed(by):
        return [roll["typed"] for roll in duel("start", rules=Wary()).type("sense @ ana:5", by=by).rolls]

    assert (typed(""), typed("Ana")) == ([True, False], [False, True])


def test_a_seat_without_real_dice_cannot_name_one():
    table, seat = duel("start").table, Seat("player", ("ana",), types_dice=False)
    assert "program rolls for your seat" in table.send(seat, "attack bo @ ana:3").refusal
    assert not table.send(seat, "attack bo @ ana:roll").refusal


def test_names_are_completed_after_the_at_sign():
    fight = ambush("start")
    assert fight.preview("attack b1 @ 5 u").completions == ("attack b1 @ 5 ugo:",)
    assert fight.preview("attack b1 @b3").completions == ("attack b1 @bandit3:",)
    assert fight.preview("attack b1 @ ", "Ana").completions == ("attack b1 @ ana:",)
    assert not any(fight.preview(f"attack b1 @ {rest}").completions for rest in ("5", "ana:", "[3, ", "5 # u"))


@pytest.mark.parametrize("lines", [["attack bo; duck @ 3 4"], ["attack bo @ 3 4", "duck"], ["attack bo; duck", "3 4"]])
def test_dice_real_is_not_blamed_for_a_die_that_its_owner_never_needed(lines):
    fight = duel("set ana dice=real", "set bo skill=12", "start", *lines)
    assert fight.notices == ["No roll was left for the dice 4."]


def test_a_die_that_passed_over_the_programs_fighter_says_how_to_name_him():
    assert duel("set ana dice=real", "set bo skill=0", "start", "pass", "attack ana @ 5").notices == [
        "No roll was left for the dice 5. The program rolls for Bo, since unnamed dice go only to fighters with"
        " dice=real. To give Bo a die, type bo:5."
    ]


def test_a_die_that_passed_over_a_secret_roll_says_so_to_the_game_master_alone():
    def notice(by):
        return duel("set ana dice=real", "start", rules=Wary()).type("sense @ 5 6", by=by).notices[0]

    assert "The program makes Ana's secret sense roll" in notice("")
    assert notice("Ana") == "No roll was left for the dice 6."
