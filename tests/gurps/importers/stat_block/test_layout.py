"""A stat block is the same fighter wherever its lines end."""

import random
import re
import textwrap

import pytest

from tests.gurps.importers.helpers import noted
from tests.gurps.importers.stat_block.test_character import block
from tierce_gurps.importers.stat_block.character import import_text

HEADS = [
    ["ST: 12 HP: 13 Speed: 5¾", "DX: 11 Will: 10 Move: 2 ground, 6 water", "IQ: 15 Per: 12", "HT: 11 FP: N/A SM: -1"],
    ["ST 12; DX 11; IQ 15; HT 11.", "Damage 1d-1/1d+2; BL 29 lbs.; Basic Speed 5 3/4; Basic Move 2."],
    ["HP 13; Speed 5.75; Move 2; ST 12; DX 11; IQ 15; HT 11."],
]
DEFENCES = ["Dodge: 9 Parry: 10 DR: 2 (Tough Skin)", "Dodge 8; Parry 9; DR 2, 20 vs. fire.", "Dodge 8. DR 4/2*"]
ATTACKS = {
    "Two-Handed Sword": "(13): 2d+1 cutting or 1d+1 crushing. Reach 1, 2.",
    "Fine Cavalry Saber": "(12): 1d+1 cutting. Reach 1. Parry 9F.",
    "Thrusting broadsword": "(11): 1d+2 impaling",
    "Bite or Claw": "(14): 1d impaling + follow-up 2d toxic. Reach C.",
    "Staff of the Deep": "(10): 1d crushing. Reach 1-2",
    "Colt .45 Revolver": "(12): 2d pi+. Acc 2, Range 120/1,300, RoF 1, Shots 6(3i), Bulk -2.",
    "AK-47": "(11): 5d+1 pi. Range 500/3,100, RoF 10",
    "Holdout Pistol": "(9): 1d pi-",
}
TRAITS = ["High Pain Threshold", "Trained by a Master", "Hard to Kill 2", "Injury Tolerance (No Brain; No Vitals)"]
TRAITS += ["Bad Temper (12)", "Cold-Blooded", "Odious Personal Habit"]
SKILLS = {"Two-Handed Sword": 13, "Fast-Draw (Two-Handed Sword)": 12, "Sumo Wrestling": 11, "Axe/Mace": 10}


def random_block(chance):
    attacks = chance.sample(list(ATTACKS), chance.randint(1, 3))
    traits = chance.sample(TRAITS, chance.randint(1, 3))
    skills = dict(chance.sample(list(SKILLS.items()), chance.randint(1, 3)))
    lists = [f"Traits: {chance.choice([', ', '; ']).join(traits)}."]
    lists += [f"Skills: {'; '.join(f'{name}-{level}' for name, level in skills.items())}."]
    armed = [f"{name} {ATTACKS[name]}" for name in attacks]
    body = [*lists, *armed] if chance.random() < 0.3 else [*armed, *lists]
    lines = [*chance.choice(HEADS), chance.choice(DEFENCES), *body, "Notes: Has two attacks: a chief has Dodge 10."]
    return lines, attacks, traits, skills


@pytest.mark.parametrize("seed", range(12))
def test_a_block_is_the_same_fighter_at_every_wrap_width(seed):
    lines, attacks, traits, skills = random_block(random.Random(seed))
    whole = import_text("\n".join(["Keeper of the Lower Ford", *lines])).keys
    assert (whole["iq"], whole["speed"], whole["move"]) == (15, 5.75, 2)
    assert {weapon["name"] for weapon in whole["weapons"]} == set(attacks)
    assert (whole["traits"], whole["skills"]) == (traits, skills)
    for width in range(12 + seed % 3, 100, 3):
        paragraphs = ["Keeper of the Lower Ford", *(lines if width % 2 else [" ".join(lines)])]
        wrapped = "\n".join(textwrap.fill(one, width, break_long_words=False) for one in paragraphs)
        assert import_text(wrapped).keys == whole, wrapped


@pytest.mark.parametrize("seed", range(12, 15))
def test_any_one_space_may_be_the_end_of_a_line(seed):
    text = "\n".join(random_block(random.Random(seed))[0])
    whole = import_text(f"Keeper\n{text}").keys
    for space in re.finditer(" ", text):
        broken = f"Keeper\n{text[: space.start()]}\n{text[space.end() :]}"
        assert import_text(broken).keys == whole, broken


@pytest.mark.parametrize(
    ("lines", "traits"),
    [
        ("Traits: High Pain\nThreshold", ["High Pain Threshold"]),
        ("Traits: Odious Personal\nHabit.", ["Odious Personal Habit"]),
        ("Traits\nFit\nHigh\nPain\nThreshold\nHard to Kill\n2", ["Fit", "High Pain Threshold", "Hard to Kill 2"]),
        ("Traits:\nFit.\nCombat Reflexes.", ["Fit", "Combat Reflexes"]),
    ],
)
def test_a_list_with_no_separators_has_whole_traits(lines, traits):
    assert block(lines).keys["traits"] == traits


@pytest.mark.parametrize(
    "before",
    [
        "Traits: Fit; Combat Reflexes",
        "Skills: Brawling-12",
        "Melee Attacks",
        "Claw (12): 1d cutting plus Paralysis",
        "Claw (12): 1d cutting.\nCannot be parried",
    ],
)
def test_an_unpunctuated_line_is_no_part_of_the_next_attacks_name(before):
    assert "Bite" in [weapon["name"] for weapon in block(f"{before}\nBite (12): 1d cutting.").keys["weapons"]]


def test_a_guess_about_a_line_end_is_told():
    assert noted(block("Great\nAxe (12): 2d cutting."), "one name", "Great Axe")
    assert noted(block("Traits: Danger\nSense"), "separate traits", "Danger; Sense")


@pytest.mark.parametrize(("parry", "weapon"), [(11, "Axe"), (8, "Knife")])
@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_lone_parry_after_the_attacks_goes_to_the_weapon_that_it_suits(parry, weapon, gap):
    weapons = block(f"Axe (16): 2d cutting.\nKnife (10): 1d cutting.{gap}Parry {parry}U.").keys["weapons"]
    assert [one["name"] for one in weapons if one.get("parry") == "0U"] == [weapon]


def test_a_remark_that_ends_a_short_line_is_no_part_of_the_name_below():
    text = "Bite (12): 1d cutting. Venomous\nClaw (12): 1d cutting.\n"
    text += "Traits: High Pain Threshold; Combat Reflexes; Very Fit."
    assert [weapon["name"] for weapon in block(text).keys["weapons"]] == ["Bite", "Claw"]
