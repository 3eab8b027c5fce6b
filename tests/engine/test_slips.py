"""What a hurried game master types."""

import pytest

from tests.table.fights import ambush, duel, names, refusal
from tierce_table.testing import Fight


@pytest.mark.parametrize("line", ["add Rat x3", "add 3 Rat", "add rat ×3", "add 3x Rat"])
def test_a_count_may_stand_beside_the_name(line):
    assert names(duel(line))[2:] == ["Rat 1", "Rat 2", "Rat 3"]


@pytest.mark.parametrize(
    ("line", "name"),
    [("add 47 Ronin count=1", "47 Ronin"), ("add Lute Player", "Lute Player"), ("add Droid X8", "Droid X8")],
)
def test_a_name_that_only_looks_like_keys_is_kept(line, name):
    assert names(duel(line))[2:] == [name]


@pytest.mark.parametrize("line", ["add archer count=2 hidden", "add 2 archer Hidden mook", "add archer hidden x2"])
def test_a_bare_hidden_hides_the_newcomers(line):
    fight = duel(line)
    assert (names(fight)[2:], names(fight, "Ana"), fight.log("Ana")) == (["Archer 1", "Archer 2"], ["Ana", "Bo"], "")


def test_a_run_of_newcomers_still_reads_as_one_after_a_change_of_name():
    assert duel("add Rat x8", "set rat1 name=King").log("Ana") == "Rat 1 to Rat 8 join the fight."
    assert duel("add Rat x8 hidden").log("Ana") == ""


def test_a_blow_at_an_ally_needs_force():
    fight = ambush("start")
    assert refusal(fight, "attack ugo").startswith("Ugo is on Ana's own side.")
    assert fight.type("force attack ugo @ 12").targets("attack") == [9]


def test_with_only_one_side_anyone_may_be_attacked():
    assert duel("set bo side=party", "start", "attack bo @ 12").targets("attack") == [9]


@pytest.mark.parametrize("game", ["brawl", "brawl-ap"])
@pytest.mark.parametrize("line", ["pass", "attack bo", "ana: pass"])
def test_in_a_paused_fight_an_action_is_told_to_type_start(game, line):
    fight = duel("start", "injure ana 30", "injure bo 30", "start", game=game)
    assert "nobody could choose" in fight.log()
    assert "Type start" in refusal(fight, line)


def test_a_game_with_its_own_cover_action_keeps_the_word():
    fight = Fight('ruleset = "hero"').type("add Ana player weapon=crossbow", "add Guard x2 stock=none", "start")
    assert fight.preview("force ana: cover g2").action == "cover"


@pytest.mark.parametrize(("game", "weapon", "change"), [("gurps", "crossbow", -2), ("sagatafl", "spear", 1)])
def test_cover_names_the_modifier_that_gives_shelter(game, weapon, change):
    fight = Fight(f'ruleset = "{game}"').type(
        f"add Ana player weapon={weapon} skill=9", "add Guard x2 stock=none", "start"
    )

    def number_to_hit(target):
        return int(fight.preview(f"force ana: attack {target}").rolls[0].target)

    before = number_to_hit("g2")
    fight.type(refusal(fight, "cover g2").partition("types: ")[2])
    assert (number_to_hit("g1"), number_to_hit("g2")) == (before, before + change)
