"""Encounter files as people type them."""

import pytest

from tierce_engine import Refusal
from tierce_engine.api.plugins import load_ruleset
from tierce_saves.encounter.reading import read_encounter
from tierce_saves.files import FileError
from tierce_table.testing import Fight


def read(game, keys):
    return read_encounter(f'ruleset = "{game}"\n[[fighter]]\nname = "Ana"\n{keys}\n', "fight.toml")


def ana(game, keys):
    return read(game, keys).fight.fighters["ana"]


@pytest.mark.parametrize(
    ("word", "truth"), [("yes", True), ("No", False), ("on", True), ("OFF # so far", False), ('"y"', True)]
)
def test_yes_and_no_need_no_quotes(word, truth):
    assert ana("gurps", f"player = {word}").player is truth


@pytest.mark.parametrize("title", ["HERO System", "hero-system"])
def test_a_game_may_be_named_by_its_title(title, tmp_path):
    (tmp_path / "party.toml").write_text(f'ruleset = "{title}"')
    assert read_encounter(f'ruleset = "{title}"\ninclude = "party.toml"', "fight.toml", tmp_path).rules.name == "hero"


@pytest.mark.parametrize(
    ("game", "key", "written", "meant"),
    [
        *(("gurps", "speed", written, 5.75) for written in ('"5,75"', "5,75", '"5 3/4"', "5¾")),
        ("gurps", "hp", "1,200", 1200),
        ("gurps", "move", '"6 yards"', 6),
        ("gurps", "load", "42,5 lbs.", 42.5),
        ("gurps", "load", '"1,200.5"', 1200.5),
        (
            "gurps",
            "skills",
            "{ Guns (.45 Auto) = 14, Bow (long, yew) = 9 }",
            {"Guns (.45 Auto)": 14, "Bow (long, yew)": 9},
        ),
        *(("hero", "running", written, 14) for written in ('"14m"', "14m", "14 metres  # fast")),
        *(("hero", "physical_reduction", written, 50) for written in ('"50%"', "50 %")),
        ("sagatafl", "step_cost", "3 AP", 3),
    ],
)
def test_a_value_is_read_as_meant(game, key, written, meant):
    assert getattr(ana(game, f"{key} = {written}").sheet, key) == meant


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('load = "1,200"', "could be 1200 or 1.200"),
        ("load = 20 kg", r"should be a number \(in lb\)"),
        ('st = "12 lb"', "should be a whole number"),
        ('st = "12,5"', "should be a whole number"),
        ('speed = "11/2"', "should be a number"),
    ],
)
def test_a_doubtful_number_or_another_unit_is_refused(keys, cause):
    with pytest.raises(FileError, match=cause):
        ana("gurps", keys)


@pytest.mark.parametrize(("game", "damage"), [("gurps", "{}d cr"), ("hero", "{}d6")])
def test_damage_works_up_to_the_limit_of_dice_and_names_it_beyond(game, damage):
    assert "dice=1000," in repr(ana(game, f'damage = "{damage.format(1000)}"').sheet.weapons[0].damage)
    for dice in (1001, 12345678):
        with pytest.raises(FileError, match="limit of 1,000 dice"):
            ana(game, f'damage = "{damage.format(dice)}"')


def test_the_game_masters_hero_damage_has_the_same_limit():
    fight = Fight('ruleset = "hero"').type("add Corvin", "add Bram", "damage corvin 201d6", "damage bram 1000d6")
    assert [len(roll["faces"]) for roll in fight.rolls] == [201, 1000]
    with pytest.raises(Refusal, match="limit of 1,000 dice"):
        fight.type("damage corvin 1001d6")


@pytest.mark.parametrize(
    ("game", "keys", "meant"),
    [
        ("gurps", 'traits = ["Combat Reflexs"]', "Combat Reflexes"),
        ("gurps", 'traits = ["Hard to Kil 2"]', "Hard to Kill"),
        ("gurps", 'traits = ["High Pain Treshhold"]', "High Pain Threshold"),
        ("gurps", 'traits = ["Style Familiarty (Savate)"]', "Style Familiarity"),
        ("gurps", 'traits = ["Injury Tolerance (Homogeneous, No Brian)"]', "No Brain"),
        ("gurps", "skills = { Wrestlng = 14 }", "Wrestling"),
        ("gurps", 'skills = { Rapier = 14, "Fient (Rapier)" = 16 }', "Feint"),
        ("gurps", 'skills = { Rapier = 14, "Feint (Rapeir)" = 16 }', "Rapier"),
        ("hero", 'skills = "Fient 13-"', "Feint"),
        ("hero", 'skills = "Breakfal 12-, Stealth 11-, Feint (Blade) 12-"', "Breakfall"),
        ("hero", 'skills = { "Feint (Baldes)" = 13 }', "Blades"),
        ("hero", 'weapon = "rapier"\nlevels = [{ count = 2, attacks = ["Rapeir"] }]', "Rapier"),
        ("hero", 'weapon_elements = ["Polarms"]', "Polearms"),
        ("sagatafl", 'weapons = ["Rapier"]\nskills = { Rapeir = 5 }', "Rapier"),
    ],
)
def test_a_name_that_is_nearly_right_gets_a_notice(game, keys, meant):
    [notice] = read(game, keys).notes
    assert notice.startswith("fight.toml: fighter 1 (Ana): ")
    assert notice.endswith(f"Did you mean '{meant}'?")


def test_a_trait_or_skill_that_is_only_unknown_gets_none():
    traits = "Very Unfit, Fat, Enhanced Move 1, Extra Arms, No Legs, Hard of Hearing, Ambidextrous, Luck, Weapon Bond"
    assert read("gurps", f'traits = "{traits}"\nskills = "Boating-12, Singing-12, Dancing-11, Bolas-9"').notes == ()


@pytest.mark.parametrize("game", ["gurps", "hero", "sagatafl"])
def test_the_samples_and_the_stock_get_none(game):
    rules = load_ruleset(game)
    assert [note for text in rules.samples().values() for note in read_encounter(text, "sample").notes] == []
    assert [note for stock in rules.stock() for note in read(game, f'stock = "{stock}"').notes] == []
