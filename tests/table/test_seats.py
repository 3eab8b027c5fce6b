"""What a player's seat may do, and may know. Twins differ only in a secret, and must look the same."""

import pytest

from tests.table.fights import ambush, duel, either_schedule, names, refusal, totals
from tierce_table.seats import Seat

PROBES = ("", "attack ", "attack b", "attack bo", "attack sh", "shade: pass", "sheet ", "duck", "advise shade")


def _all_that_ana_learns(fight):
    return fight.seen_by("Ana"), [fight.preview(line, "Ana") for line in PROBES], fight.log("Ana")


@either_schedule
def test_a_successful_feint_looks_like_a_miss_until_she_commits_to_ducking(game):
    twins = [duel("start", "pass", line, game=game) for line in ("feint ana @ 3", "attack ana @ 12")]
    for fight in twins:
        fight.type("set ana dice=real", "pass", "attack ana")
        fight.type("undo", "set ana dice=program", "attack ana @ 3", "set ana dice=real")
    assert _all_that_ana_learns(twins[0]) == _all_that_ana_learns(twins[1])
    assert [fight.type("duck", by="Ana").view("Ana").question.roll.target for fight in twins] == ["6", "9"]


def test_a_failed_feint_is_open():
    assert duel("start", "pass", "feint ana @ 12").log("Ana").endswith("Bo feints at Ana: in vain.")


def test_a_feint_that_lapses_leaves_no_trace_and_shifts_nobodys_dice():
    later = ("feint", "pass", "attack; duck", "attack; duck")
    one, other = (duel("start", "pass", line, *later) for line in ("feint ana @ 3", "attack ana @ 12"))
    assert _all_that_ana_learns(one) == _all_that_ana_learns(other)


def test_a_foes_numbers_dice_and_orders_are_secret():
    one = duel("set bo skill=5 grit=30 maxgrit=30", "start", "attack; duck @ 3 12 4", "lurk", "a @ 12", "a @ 11")
    other = duel("set bo skill=8 mook=no", "note psst", "start", "attack; duck @ 3 9 4", "lurk", "a @ 12", "a @ 12")
    assert _all_that_ana_learns(one) == _all_that_ana_learns(other)
    assert "cannot see" in refusal(one, "sheet bo", by="Ana")


@pytest.mark.parametrize("speed", [9, 6, 1])
def test_a_hidden_foe_and_its_turns_leave_no_trace(speed):
    alone = duel("start", *["pass"] * 4)
    haunted = duel(f"add Shade hidden=yes speed={speed}", "mod -1 limp on=shade until=shade", "start")
    while (haunted.view().round, haunted.up) != (3, "Ana"):
        haunted.type("pass")
    assert _all_that_ana_learns(alone)[1:] == _all_that_ana_learns(haunted)[1:]
    assert alone.seen_by("Ana") == haunted.seen_by("Ana")[1:]  # her first view, of the set-up, is sent once more
    assert refusal(alone, "attack shade", by="Ana") == refusal(haunted, "attack shade", by="Ana")


def test_a_blow_from_hiding_comes_from_someone_even_after_he_is_revealed():
    fight = ambush("hide b1", "start", "pass", "attack ana @ 3")
    assert fight.view("Ana").question.prompt == "Someone hits Ana. Defend?"
    assert "Bandit 1" not in names(fight, "Ana")
    assert "Someone swings at Ana" in fight.type("none", "reveal b1").log("Ana")


def test_an_npcs_decision_reads_waiting_for_the_gm():
    fight = duel("start", "attack @ 3")
    assert (fight.view("Ana").status, fight.view("Ana").question) == ("Waiting for the GM", None)


def test_undoing_a_secret_step_is_silent_and_any_other_is_announced():
    fight = duel("start", "pass")
    before = fight.seen_by("Ana")
    assert fight.type("mod -2 curse on=ana secret", "undo").seen_by("Ana") == before
    assert fight.type("undo").view("Ana").notice == "The GM takes back the last step."


def test_allies_share_numbers_and_a_spectator_gets_none():
    fight = ambush("start", "attack b1 @ 12")
    assert "12 vs 9" in fight.log("Ugo")
    assert fight.log("spectator") == "Ana swings at Bandit 1: a miss."
    assert not any(row.health or row.numbers for row in fight.view("spectator").fighters)


@pytest.mark.parametrize(
    ("by", "line", "reason"),
    [
        ("Ana", "undo", "Only the game master"),
        ("Ana", "set ana skill=20", "Only the game master"),
        ("Ana", "injure b1 9", "Only the game master"),
        ("Ana", "force attack b1", "Only the game master"),
        ("Ana", "se ana skill=20", "no action"),
        ("Ana", "b1: pass", "do not play"),
        ("Ana", "party: pass", "do not play Ugo"),
        ("Ugo", "pass", "not Ugo's turn"),
        ("spectator", "pass", "watching"),
    ],
)
def test_a_seat_has_only_its_own_authority(by, line, reason):
    assert reason in refusal(ambush("start"), line, by=by)


def test_a_player_supplies_neither_a_foes_answer_nor_its_dice():
    fight = duel("start").type("attack bo; none @ 3 6", by="Ana")
    assert fight.question.who == "Bo"
    assert "nothing to answer" in refusal(fight, "@ 12", by="Ana")
    assert not fight.type("duck").rolls[1]["typed"]


def test_a_players_spare_dice_do_not_go_to_a_foe_who_plays_itself():
    fight = duel("auto bo", "start").type("pass @ 12", by="Ana")
    assert not fight.rolls[0]["typed"]


def test_a_player_hears_nothing_of_the_game_masters_dice():
    fight = duel("start", "pass", "attack ana; none @ 3 6", "undo", "attack ana")
    assert fight.type("none", by="Ana").reply.notices == ()
    assert fight["Ana"].status.grit == 4


def test_a_seat_without_real_dice_cannot_type_them():
    fight = duel("start")
    assert "program rolls" in fight.table.send(Seat("player", ("ana",), types_dice=False), "attack @ 2").refusal


def test_a_margin_typed_ahead_goes_by_the_number_that_the_player_was_told():
    fight = duel("start", "pass", "feint ana @ 3", "pass", "attack ana @ 3")
    assert totals(fight.type("duck @ by2", by="Ana"))[2] == ("Ana", "defence", 7)
    assert not fight.rolls[2]["success"]
    fight.type("back").type("duck @ ok", by="Ana")
    assert fight.view("Ana").question.roll.target == "6"


def test_an_action_that_begins_unseen_is_still_a_paragraph_of_its_own_for_a_player():
    fight = ambush("set bandit dice=real", "start", "pass", "force b2: attack ana", "12")
    assert [paragraph.text for paragraph in fight.view("Ana").log][-2:] == [
        "Ana passes.",
        "Bandit 2 swings at Ana: a miss.",
    ]


def test_a_player_sees_the_distances_from_whoever_is_up_to_those_in_sight():
    fight = ambush("distance ana bandit 10", "hide b3", "start")
    assert {row.name: row.range for row in fight.view("Ugo").fighters if row.range} == {
        "Bandit 1": "10",
        "Bandit 2": "10",
    }
