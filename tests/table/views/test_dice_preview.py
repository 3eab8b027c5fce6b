"""The preview of which roll each typed value will fill."""

from random import Random

import pytest

from tests.table.fights import ambush, duel
from tierce_engine.api.plugins import load_ruleset
from tierce_table.contract.random_lines import mangled, random_line
from tierce_table.seats import GM
from tierce_table.testing import Fight

SWING, DUCK, HARM = "Ana swings at Bo", "Bo ducks", "Ana does harm"


def rows(fight, line, name=""):
    return [(die.typed, *die.rolls, die.certain) for die in fight.preview(line, name).dice]


def test_each_value_is_shown_with_its_roll():
    assert rows(duel("start"), "attack bo; duck @ bo:11 3 4 5") == [
        ("Bo:11", DUCK, True),
        ("3", SWING, True),
        ("4", HARM, True),
        ("5", True),
    ]


def test_a_value_after_a_typed_miss_will_go_unused():
    assert rows(duel("start"), "attack bo @ 12 4") == [("12", SWING, True), ("4", True)]


def test_a_value_after_an_open_question_has_each_roll_that_it_might_fill():
    assert rows(duel("start"), "attack bo @ 3 4") == [("3", SWING, True), ("4", DUCK, HARM, False)]
    assert rows(duel("start"), "attack bo @ 3 [4]")[1] == ("[4]", HARM, False)


def test_a_value_that_passes_over_the_actor_says_why():
    [die] = duel("set bo dice=real", "start").preview("attack bo @ 5").dice
    assert (die.rolls, die.certain) == ((DUCK,), False)
    assert "The program rolls for Ana" in die.note


def test_an_impossible_value_says_what_is_wrong():
    assert "2 to 12" in duel("start").preview("attack bo @ 13").dice[0].note
    assert "No fighter is called 'zed'" in duel("start").preview("attack bo @ zed:3").problem


def test_values_at_a_question_in_a_group_order_and_in_a_fix():
    assert rows(duel("start", "attack bo @ 3"), "duck @ 11 4") == [("11", DUCK, True), ("4", HARM, True)]
    assert rows(duel("set ana dice=real", "start", "attack bo; none"), "3 4") == [("3", SWING, True), ("4", HARM, True)]
    assert rows(duel("start", "attack bo; duck @ 3 11 4"), "fix 2 @ ana:5 ana:1")[1] == ("Ana:1", HARM, True)
    assert rows(ambush("start", "pass"), "bandit: attack ana @ b2:11 12") == [
        ("Bandit 2:11", "Bandit 2 swings at Ana", True),
        ("12", "Bandit 1 swings at Ana", True),
    ]


def test_values_for_the_rolls_that_open_a_round():
    assert rows(duel(game="brawl-ap"), "start @ bo:7 8") == [
        ("Bo:7", "Bo rolls for points", True),
        ("8", "Ana rolls for points", True),
    ]


def test_a_program_roll_that_is_in_the_log_is_gone_by():
    fight = duel("set ana skill=12", "start", "attack bo")
    assert rows(fight, "duck @ bo:11") == [("Bo:11", DUCK, True)]


@pytest.mark.parametrize("name", ["", "Ana"])
@pytest.mark.parametrize("dice", ["ana:roll ana:4", "roll 4 4", "ana:roll ana:99"])
def test_the_preview_is_the_same_whatever_the_program_would_roll(name, dice):
    fights, line = [duel("start", seed=seed) for seed in range(12)], f"attack bo; duck @ {dice}"
    assert all(fight.preview(line, name) == fights[0].preview(line, name) for fight in fights)
    assert len({len(fight.type("attack bo; duck").rolls) for fight in fights}) == 3  # a miss, a duck and a blow


def test_a_group_orders_preview_does_not_try_the_programs_dice():
    line = "bandit: attack ana; none @ b1:roll b1:99"
    assert len({str(ambush("start", "pass", seed=seed).preview(line)) for seed in range(12)}) == 1


@pytest.mark.parametrize(
    "secret",
    [
        "mod -9 curse on=ana secret",
        "set bo defence=none",
        "set bo skill=12",
        "set bo dice=real",
        "add Cy hidden speed=0",
    ],
)
def test_a_players_preview_is_the_same_in_twin_fights(secret):
    plain, twin = duel("start"), duel(secret, "start")
    assert rows(plain, "attack bo @ 8 4", "Ana") == [("8", SWING, True), ("4", HARM, False)]
    assert twin.preview("attack bo @ 8 4", "Ana") == plain.preview("attack bo @ 8 4", "Ana")


def test_a_player_at_a_question_is_shown_only_what_the_question_tells():
    fight = duel("set ana dice=real", "start", "pass", "attack ana @ bo:3")
    assert rows(fight, "duck @ 8 4", "Ana") == [("8", "Ana ducks", False), ("4", "a later roll by Ana", False)]
    assert rows(fight.type("duck"), "ana:4 8", "Ana")[0] == ("Ana:4", "Ana ducks", True)


@pytest.mark.parametrize("game", ["brawl", "brawl-ap", "gurps", "hero", "sagatafl"])
def test_in_random_play_what_is_shown_as_certain_comes_true(game):
    fight, random = Fight(next(iter(load_ruleset(game).samples().values()))), Random(game)
    table, checked = fight.table, 0
    for _ in range(120):
        line, everyone = random_line(table, random, hand=0.1), list(table.scene.fighters)
        who = random.choice([one for one in everyone if one.id == table.scene.clock.up] + everyone[:2])
        if "@" in line or line.startswith(("fix", "[", "undo", "redo", "back")) or not (line or fight.question):
            table.send(GM, line)
            continue
        line += f' @ "{who.name}":{random.choice(("3", "9", "2s", "roll"))}'
        for name in ("", who.name):
            assert "failed, and nothing" not in str([fight.preview(one, name) for one in (line, mangled(line, random))])
        dice, before = fight.preview(line).dice, len(fight.rolls)
        reply = table.send(GM, line)
        if dice and dice[-1].certain and not (reply.refusal or dice[-1].note):
            checked += 1
            about_this_line = (notice for notice in reply.notices if not notice.startswith("Replaced"))
            reported = any(dice[-1].typed in notice for notice in about_this_line)
            assert reported != bool(dice[-1].rolls), (line, reply.notices)
            assert reported or who.name in [roll["by"] for roll in fight.rolls[before:]], line
    assert checked > 10
