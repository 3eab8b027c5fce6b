"""Pasted stat blocks."""

import re

import pytest

from tests.hero.importers.characters import attacks_of, fight_a_round, noted, powers_of, sheet_of
from tests.hero.importers.stat_block.blocks import COMPACT, FIFTH, SIXTH, SUPER, SUPER_FIFTH
from tierce_engine import Refusal
from tierce_hero.importers.stat_block.reader import import_text

BARE = "Oaf\nSTR 15 DEX 12 CON 13 SPD 3 STUN 25\n"
every_block = pytest.mark.parametrize(
    "block", [SIXTH, FIFTH, COMPACT, SUPER, SUPER_FIFTH], ids=["6e", "5e", "compact", "6e powers", "5e powers"]
)


def some(text, names):
    keys = import_text(text).keys
    return [keys.get(name) for name in names.split()]


def test_a_sixth_edition_table():
    assert some(SIXTH, "name str dex con int ego pre ocv dcv spd") == [
        "Captain Ysolde",
        18,
        17,
        15,
        13,
        11,
        16,
        7,
        6,
        4,
    ]
    assert some(SIXTH, "pd rpd ed red rec end body stun running") == [6, 4, 5, 4, 7, 35, 12, 32, 14]
    assert some(SIXTH, "lightning_reflexes extra_dc") == [3, 1]
    sheet = sheet_of(import_text(SIXTH))
    assert sheet.skills == {"Feint": 13, "Breakfall": 12, "KS: Fencing Schools": 11}
    assert [(one.count, one.attacks) for one in sheet.levels] == [(2, ("Sabre",)), (1, ("hth",))]
    assert [
        (one.name, str(one.damage), one.ranged, one.str_min, one.end) for one in attacks_of(import_text(SIXTH)).values()
    ] == [
        ("Sabre", "1d6+1 killing", False, 11, 0),
        ("Pistol", "1½d6 killing", True, 0, 0),
        ("Witchfire", "6d6 normal", True, 0, 3),
        ("Dazzle", "2d6 normal", True, 0, 1),
    ]
    assert [(one.name, one.effect, one.ocv, one.dcv, one.dc) for one in sheet.maneuvers] == [
        ("Parry", "block", 2, 2, 0),
        ("Lunge", "strike", 1, -2, 4),
        ("Martial Dodge", "dodge", 0, 5, 0),
        ("Froissement", "disarm", -1, 1, 2),
    ]
    assert sheet.left_to_gm == ("Susceptibility: to salt, 2d6 damage",)


def test_a_fifth_edition_table():
    assert some(FIFTH, "name str dex int ocv dcv spd pd rpd ed red") == ["Granite", 40, 14, 8, 5, 5, 3, 12, 8, 10, 6]
    assert some(FIFTH, "running knockback_resistance physical_reduction") == [14, 8, 50]
    assert some(FIFTH, "maneuvers") == [[{"name": "Chop", "effect": "killing", "ocv": -2, "dc": 2}]]
    rock, wall = sheet_of(import_text(FIFTH)).powers
    assert (str(rock.effect), rock.ranged, rock.energy, rock.end) == ("8d6 normal", True, False, 4)
    assert (wall.gives, wall.on, wall.framework) == ({"physical_reduction": 75 - 50}, False, "Rocks")
    assert noted(import_text(FIFTH), "STR 20/40 as 40")


def test_a_whole_fighter_on_one_line():
    assert some(COMPACT, "name str ego dcv pd rpd end stun") == ["Gate Guard", 13, 9, 5, 4, 6, 25, 24]
    assert some(COMPACT, "skills levels weapons") == [
        {"Feint": 12},
        [{"count": 1, "attacks": ["Spear"], "only": "ocv"}],
        [{"name": "Spear", "damage": "1½d6 killing", "str_min": 10, "category": "Polearms"}],
    ]


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("-", "–").replace(" ", "\xa0"),
        lambda text: text.replace("\n", "\n\n").replace(" ", "   "),
        lambda text: "".join(f"> **{line}**\n" for line in text.splitlines()),
        lambda text: f"[code]{text}[/code]".replace("\t", " | "),
        lambda text: text.replace("STR", "\x1b[1;31mSTR\x1b[0m"),
        lambda text: "".join(f"- {line}\n" for line in text.splitlines()),
        lambda text: "".join(f"  ▪ {line}\n" for line in text.splitlines()),
        lambda text: text.replace(" ", "\u200b ").replace("d6", "d\u200b6").replace("T", "T\xad"),
    ],
)
@every_block
def test_the_way_of_pasting_changes_nothing(block, retyped):
    assert import_text(retyped(block)) == import_text(block)


@pytest.mark.parametrize("recased", [str.upper, str.lower])
@every_block
def test_case_changes_only_the_names(block, recased):
    assert str(import_text(recased(block)).keys).lower() == str(import_text(block).keys).lower()


@pytest.mark.parametrize("between", [" ", "\n"], ids=["one line", "a line for each cell"])
def test_a_table_that_lost_its_rows_does_not_give_its_costs(between):
    text = re.sub(r"[\t\n]+", between, FIFTH.split("Movement")[0])
    assert some(text, "name str dex con int pd rpd spd end stun") == ["Granite", 40, 14, 23, 8, 12, 8, 3, 46, 40]


@pytest.mark.parametrize(
    "text",
    [
        "STR 15 DEX 12 CON 13 SPD 3",
        "str: 15, dex: 12, con: 13, spd: 3",
        "15 STR 12 DEX\n13 CON 3 SPD",
        "Thug: 15 STR, 12 DEX, 13 CON, 3 SPD",
        "Thug 2 STR 15 DEX 12 CON 13 SPD 3",
        "STR15/DEX12/CON13/SPD3",
        "STR 15 (12-) DEX 12 (11-) CON 13 (12-) SPD 3",
        "Char Val Cost Roll\nSTR 15 5 12-\nDEX 12 4 11-\nCON 13 3 12-\nSPD 3 10",
        "| STR | DEX | CON | SPD |\n|---|---|---|---|\n| 15 | 12 | 13 | 3 |",
        "Strength (STR) 15\nDexterity (DEX) 12\nConstitution (CON) 13\nSpeed (SPD) 3",
        "10+5 STR 0 12-\n12 DEX 4 11-\n13* CON 3 12-\n3 SPD 10",
    ],
)
def test_layouts_of_characteristics(text):
    assert some(text, "str dex con spd") == [15, 12, 13, 3]


def test_missing_values_start_as_the_edition_says_and_are_listed():
    assert some(BARE, "ocv pd end") == [3, 2, 20]
    assert some(BARE + "COM 8", "ocv pd end") == [4, 3, 26]
    assert noted(import_text(BARE), "Not given", "INT", "BODY")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("PD 8 (3 rPD)", [5, 3]),
        ("PD 8 (3r)", [5, 3]),
        ("PD 8/3r", [5, 3]),
        ("PD/rPD 8/3", [5, 3]),
        ("PD 5+3r", [5, 3]),
        ("PD 5 rPD 3", [5, 3]),
        ("PD/ED 5/4\nArmor: 3 PD/2 ED", [5, 3]),
        ("5/8 PD 3\n9 Armor (3 PD/3 ED)", [5, 3]),
        ("PD 5 ED 4 REC 6; Armor PD/ED 3/2", [5, 3]),
        ("PD 8\nDamage Resistance (3 PD/3 ED)", [5, 3]),
        ("5 PD 3 Total: 8 PD (3 rPD)\nEquipment: Leather (DEF 3)", [5, 3]),
        ("5 PD 3 Total: 5 PD (0 rPD)\nEquipment: Leather (DEF 3)", [5, 3]),
    ],
)
def test_armour_is_counted_once(text, expected):
    assert some(BARE + text, "pd rpd") == expected


@pytest.mark.parametrize(
    ("text", "name", "damage", "ranged"),
    [
        ("Axe 2d6K", "Axe", "2d6 killing", False),
        ("Club (4d6 normal)", "Club", "4d6 normal", False),
        ("Bite: HKA 1/2d6", "Bite", "½d6 killing", False),
        ("Sting: HKA 1 point", "Sting", "1 killing", False),
        ("2d6-1 RKA Musket", "Musket", "2d6-1 killing", True),
        ("Killing Attack - Ranged 2 1/2d6", "RKA 2½d6", "2½d6 killing", True),
        ("Gas: Blast 3d6, NND (defense is not breathing; +1)", "Gas", "3d6 nnd", True),
        ("Shortbow 1d6 +1 OCV", "Shortbow", "1d6 killing", True),
        ("Weapons: Dagger", "Dagger", "1d6-1 killing", False),
    ],
)
def test_attacks(text, name, damage, ranged):
    (weapon,) = attacks_of(import_text(BARE + text)).values()
    assert (weapon.name, str(weapon.damage), weapon.ranged) == (name, damage, ranged)


def test_damage_printed_with_str_does_not_gain_it_again():
    assert sheet_of(import_text(BARE + "Sword 2d6K (with STR)")).weapons[0].adds_str is False


def test_a_bonus_after_a_bare_name_is_its_own_ability():
    assert some(BARE + "Martial Dodge, +2 OCV, Run 14m", "levels running") == [[{"count": 2, "only": "ocv"}], 14]


def test_other_dice_are_not_damage():
    result = import_text(BARE + "Venom: Drain CON 2d6\nMental Blast 4d6\nLuck 2d6\nTwig: HKA 0d6-1")
    assert "weapons" not in result.keys
    assert [keys["effect"] for keys in powers_of(result).values()] == ["4d6 mental", "2d6 drain con"]
    assert noted(result, "game master", "Luck", "Twig")


def test_a_block_always_gets_a_name():
    assert some(BARE.replace("Oaf", "Name: _"), "name") == some(BARE.replace("Oaf", ""), "name") == ["Fighter"]


def test_only_the_first_of_two_blocks_is_read():
    result = import_text(BARE + COMPACT)
    assert (result.keys["str"], result.keys.get("weapons")) == (15, None)
    assert noted(result, "first of several")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "ST 11; DX 12; IQ 10; HT 10. Speed 5.5. Body of Stone, Recovery, Stun 3",
        "Strength 12, Dexterity 11, Intelligence 10, Health 10, Speed 5",
        "Str 19, Dex 8, Con 16, Int 5, Wis 7, Cha 7, Spd 40",
    ],
)
def test_other_games_blocks_are_not_claimed(text):
    assert import_text(text) is None


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("15\n12\n13\n9\n10\n8\nSTR\nDEX\nCON\nBODY\nEGO\nPRE\n5\n6", "next to its name"),
        ("4 Size 20\n30 STR 0\n14 DEX 8\n14 BODY 0\n3 SPD 10", "vehicle"),
        (BARE + "x" * 40_000, "limit of 40,000"),
    ],
    ids=["columns", "vehicle", "long"],
)
def test_refusals_say_why(text, reason):
    with pytest.raises(Refusal, match=reason):
        import_text(text)


@pytest.mark.parametrize(("block", "spd"), [(SIXTH, 4), (FIFTH, 3), (COMPACT, 3)], ids=["6e", "5e", "compact"])
def test_each_fights_a_round(block, spd):
    assert len(fight_a_round(import_text(block)).targets("attack")) == 1 + spd


@pytest.mark.parametrize(
    ("line", "metres"),
    [
        ("Movement: Running: 12m, Flight: 20m", 20),
        ('Movement: Flight: 10"/20"', 20),
        ("Powers\n20 Wings: Flight 20m; Restrainable (-½) 2", 20),
        ("Powers\n10 Cape: Flight 20m; Gliding (-1)", None),
    ],
)
def test_flight(line, metres):
    assert some(BARE + line, "flight") == [metres]
