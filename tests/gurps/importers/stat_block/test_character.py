import textwrap

import pytest

from tests.gurps.importers.helpers import defence, fight_a_round, first_roll, noted, read
from tierce_engine import Refusal
from tierce_gurps.importers.stat_block.character import import_text

STATS = "ST 12; DX 11; IQ 9; HT 11."
BODY = """\
ST: 12 HP: 13 Speed: 5.75
DX: 11 Will: 10 Move: 4
IQ: 9 Per: 12
HT: 11 FP: N/A SM: -1
Dodge: 9 Parry/Block: 10 DR: 2
Cutlass (13): 1d+2 cutting or 1d-1 impaling. Reach 1.
Sling (11): 1d+2 piercing. Ranged, with Acc 1, 1/2D 72, Max 120, Shots 1(2), Bulk -4.
Traits: Bad Temper (12); Combat Reflexes; Injury Tolerance (No Brain; Unliving); Hard to Kill 2.
Skills: Climbing-13; Guns/TL4 (Musket)-10; Shortsword-13; Feint (Shortsword)-15; Sling-11.
Notes: A chief has ST 14 and Dodge 10.
"""
BLOCK = f"Wreck Picker\n{BODY}"


def block(text):
    return import_text(f"Subject\n{STATS}\n{text}")


def test_the_usual_layout_is_read():
    cutlass = {"name": "Cutlass", "skill": "Shortsword", "parry": "0", "reach": "1"}
    sling = {"name": "Sling", "skill": "Sling", "damage": "1d+2 pi", "range": "72/120", "acc": 1, "shots": "1(2)"}
    assert import_text(BLOCK).keys == {
        "reminders": [{"when": "hurt", "text": "Bad Temper (12): a self-control roll not to lash out"}],
        **{"name": "Wreck Picker", "st": 12, "dx": 11, "iq": 9, "ht": 11, "hp": 13, "fp": 0, "will": 10, "per": 12},
        **{"speed": 5.75, "move": 4, "sm": -1, "dr": 2},
        "skills": {"Climbing": 13, "Guns (Musket)": 10, "Shortsword": 13, "Feint (Shortsword)": 15, "Sling": 11},
        "traits": ["Bad Temper (12)", "Combat Reflexes", "Injury Tolerance (No Brain; Unliving)", "Hard to Kill 2"],
        "weapons": [cutlass | {"damage": "1d+2 cut"}, cutlass | {"damage": "1d-1 imp"}, sling | {"bulk": -4}],
        "notes": "A chief has ST 14 and Dodge 10",
    }


def test_the_printed_numbers_are_the_ones_rolled():
    imported = import_text(BLOCK)
    assert (defence(imported, "dodge"), defence(imported, "parry")) == (9, 10)
    assert first_roll(imported, "feint Sparrer", "feint") == 15
    assert 13 in fight_a_round(imported).targets("attack")


@pytest.mark.parametrize(
    "text",
    [
        BLOCK.replace("-", "–"),
        BLOCK.replace("-", "−").replace("fl", "ﬂ").replace("1/2", "½"),
        BLOCK.replace("-", "â€“"),
        "\ufeff" + BLOCK.replace("\n", "\r\n").replace(" ", "\xa0"),
        BLOCK.replace("\n", "\n\n").replace(": ", ":\t"),
        BLOCK.replace("\n", " "),
        BLOCK.replace("Cutlass", "\x1b[32mCutlass\x1b[0m"),
        BLOCK.replace("Climbing-", "Climbing-\n").replace("Reflexes", "Re-\nflexes"),
        BLOCK.replace("Speed", "Basic Speed").replace("5.75", "5,75*").replace("cutting", "cut").replace("1d", "1d6"),
        BLOCK.replace("Wreck Picker", "## **Wreck Picker**").replace("Skills:", "[b]Skills:[/b]"),
    ],
)
def test_a_mangled_copy_reads_as_the_clean_one(text):
    assert import_text(text).keys == import_text(BLOCK).keys


def test_lines_may_wrap_anywhere():
    clean = import_text(BLOCK).keys
    for width in range(14, 90):
        for paragraphs in (BODY.splitlines(), [BODY]):
            wrapped = "\n".join(textwrap.fill(paragraph, width, break_long_words=False) for paragraph in paragraphs)
            assert import_text(f"Wreck Picker\n{wrapped}").keys == clean, wrapped


@pytest.mark.parametrize(
    "text",
    [
        "ST 12; DX 11; IQ 9; HT 11.\nDamage 1d-1/1d+2; BL 29 lbs.; Will 10; Dodge 8.",
        "Attributes: ST 12 [20]; DX 11 [20]; IQ 9 [-20]; HT 11 [10].\nSecondary Characteristics: Will 10 [5].",
        "| ST | DX | IQ | HT | Will |\n|---|---|---|---|---|\n| 12 | 11 | 9 | 11 | 10 |",
        "Strength 12, Dexterity 11, Intelligence 9, Health 11, Will 10",
        "st=12 dx=11 iq=9 ht=11 will=10",
    ],
)
def test_other_layouts_give_the_same_attributes(text):
    assert import_text(f"Guard\n{text}").keys == {"name": "Guard", "st": 12, "dx": 11, "iq": 9, "ht": 11, "will": 10}


def test_prose_before_the_attributes_is_not_read():
    imported = import_text(f"Ember\nIt has DR 6 and needs ST 20 to lift.\n{STATS}")
    assert (imported.keys["name"], imported.keys["st"], imported.keys.get("dr")) == ("Ember", 12, None)
    assert noted(imported, "before the attributes")


def test_only_the_first_of_two_blocks_is_read():
    imported = import_text(f"{STATS}\nOgre\nST 20; DX 9; IQ 7; HT 13; DR 3.")
    assert (imported.keys["st"], imported.keys.get("dr")) == (12, None)
    assert noted(imported, "Only the first") and noted(imported, "no name")


def test_skills_with_costs_and_relative_levels_give_their_final_level():
    imported = block(
        "Skills: Broadsword (A) DX+2 [8]-13; Knife (E) DX [1]-11; Stealth DX-1; one of Bow-12 or Sling-10."
    )
    assert imported.keys["skills"] == {"Broadsword": 13, "Knife": 11, "Bow": 12, "Sling": 10}
    assert noted(imported, "Stealth DX-1")


@pytest.mark.parametrize(
    ("printed", "verb"), [("Dodge 8; Parry 9; Block 9", "leave out"), ("Dodge 10; Parry 11; Block 11", "include")]
)
def test_a_shields_db_counts_once_whether_printed_or_not(printed, verb):
    imported = block(f"{printed}.\nAxe (12): 2d cutting.\nSkills: Axe/Mace-12; Shield-12.\nGear: medium shield.")
    assert [defence(imported, answer) for answer in ("dodge", "parry", "block")] == [10, 11, 11]
    assert noted(imported, verb, "DB 2")


def test_a_follow_up_is_not_a_second_way_to_attack():
    weapons = block("Bite (12): 1d(2) impaling + follow-up 2d toxic. Reach C.").keys["weapons"]
    assert [(one["damage"], one["follow_up"], one["natural"]) for one in weapons] == [
        ("1d(2) imp", [{"damage": "2d tox"}], True)
    ]


def test_a_menu_of_weapons_becomes_several():
    imported = block("Weapon (12): Axe (2d cutting), spear (1d+1 impaling or 1d crushing). Reach 1.")
    assert [(weapon["name"], weapon["damage"]) for weapon in imported.keys["weapons"]] == [
        ("Axe", "2d cut"),
        ("Spear", "1d+1 imp"),
        ("Spear", "1d cr"),
    ]


@pytest.mark.parametrize(
    "damage", ["1d?1 cutting", "1d.2 cutting", "1d+ 2d cutting", "1d-(2) cutting", "Binding ST 20"]
)
def test_unreadable_damage_is_never_half_read(damage):
    imported = block(f"Claw (12): {damage}.")
    assert imported.keys["weapons"][0]["damage"] == f"special: {damage}"
    assert noted(imported, damage)


@pytest.mark.parametrize(
    ("printed", "dr"),
    [
        ("DR 4/2*", "4/2*"),
        ("DR: 2 (Tough Skin)", "2*"),
        ("DR 6 (torso), 4/2* (arms, legs)", {"torso": 6, "arm": "4/2*", "leg": "4/2*"}),
        ("Traits: DR 3; Fit.", 3),
    ],
)
def test_dr_is_read_in_its_usual_forms(printed, dr):
    assert block(printed).keys["dr"] == dr


@pytest.mark.parametrize("printed", ["DR 15 (not when wet)", "DR 4,0,2", "Move 6/12", "Move 1 (Water Move 13)"])
def test_what_a_number_leaves_unsaid_is_listed(printed):
    imported = block(printed)
    assert noted(imported, printed, "read as") and printed in imported.keys["notes"]


def test_a_beast_that_cannot_parry_does_not():
    arms = read(block("Parry: N/A\nClaw (12): 1d cutting. Reach C.")).sheet.derived.weapons
    assert not arms["Claw"].parry.possible


@pytest.mark.parametrize("text", ["", "STR 15 DEX 14 CON 13 BODY 10", "The door needs ST 15 to force."])
def test_other_text_is_left_to_other_games(text):
    assert import_text(text) is None


def test_a_whole_book_is_refused():
    with pytest.raises(Refusal, match="20,000 characters"):
        import_text(BLOCK * 200)
