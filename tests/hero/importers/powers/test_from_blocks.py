"""The powers of a pasted stat block."""

import pytest

from tests.hero.importers.characters import noted, powers_of, sheet_of, started_sheet
from tests.hero.importers.stat_block.blocks import SUPER, SUPER_FIFTH
from tierce_hero.importers.stat_block.reader import import_text

BARE = "Oaf\nSTR 15 DEX 12 CON 13 SPD 3 STUN 25\n"
SLOT = {"framework": "Starlight", "focus": "oaf", "focus_name": "Starlight"}


@pytest.mark.parametrize(
    ("block", "name", "expected"),
    [
        (
            SUPER,
            "Flare",
            {"area": "radius 8", "targeting": "selective", "advantages": 0.75, "fixed_slot": True, **SLOT},
        ),
        (SUPER, "Volley", {"autofire": 5, "penetrating": 1, "active_points": 60, "charges": None, "fixed_slot": None}),
        (SUPER, "Glare", {"effect": "11d6 flash sight, hearing", "end": 6}),
        (SUPER, "Cage", {"effect": "5d6 entangle", "pd": 7, "ed": None, "entangle_takes": "none"}),
        (SUPER, "Wither", {"effect": "3d6 drain str, dex", "period": "minute"}),
        (SUPER, "Starflight", {"gives": {"flight": 30}, "active_points": 30, "on": None, **SLOT}),
        (SUPER, "Wall", {"effect": "barrier", "pd": 10, "ed": 8, "body": 6}),
        (SUPER, "Halo", {"gives": {"rpd": 12, "red": 10}, "end": 3, "on": True}),
        (SUPER, "Dread", {"effect": "6d6 mental", "activation": 11, "on_failure": "jams"}),
        (SUPER, "Last Light", {"armour_piercing": 2, "charges": 4, "clips": 2, "end": None, "left_to_gm": "Sticky"}),
        (SUPER, "Sunburst 2", {"effect": "3d6 flash sight", "linked_to": "Sunburst"}),
        (SUPER, "Mending", {"effect": "2 regeneration", "period": "minute"}),
        (SUPER, "Neutron Form", {"effect": "4 density increase", "on": True}),
        (SUPER, "Pull", {"effect": "20 telekinesis", "active_points": 30}),
        (SUPER, "Eclipse", {"effect": "darkness sight", "area": "radius 4"}),
        (SUPER_FIFTH, "Shell", {"gives": {"rpd": 10, "red": 10}, "on": True, "framework": None, "uses_reserve": True}),
        (SUPER_FIFTH, "Squall", {"area": "radius 6", "activation": 14, "active_points": 60, "energy": None}),
        (SUPER_FIFTH, "Thunder", {"area": "radius 16", "explosion": 2, "active_points": 60}),
        (SUPER_FIFTH, "Stifle", {"effect": "2d6 nnd", "versus": "not breathing", "duration": "constant"}),
        (SUPER_FIFTH, "Sparks", {"damage_shield": True, "active_points": 25}),
        (SUPER_FIFTH, "Second Wind", {"effect": "1 regeneration", "extra_time": None, "end": None}),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_costed_list(block, name, expected):
    keys, expected = powers_of(import_text(block))[name], {"left_to_gm": None} | expected
    assert {key: keys.get(key) for key in expected} == expected


def test_with_its_powers_on_a_fighter_has_the_printed_totals():
    sheet = started_sheet(import_text(SUPER))
    assert (sheet.str, sheet.pd + sheet.rpd, sheet.rpd, sheet.ed + sheet.red, sheet.red) == (35, 22, 12, 22, 10)


def test_the_rest_of_the_sheet():
    sheet = sheet_of(import_text(SUPER))
    assert (sheet.omcv, sheet.dmcv, sheet.mental_defence, sheet.power_defence, sheet.flash_defence) == (6, 5, 8, 5, 5)
    assert (sheet.physical_negation, sheet.energy_negation, sheet.frameworks[0].reserve) == (3, 1, 60)
    assert [(one.to, one.stun, one.body) for one in sheet.vulnerabilities] == [("cold", 2, 1), ("darkness", 2, 1)]
    assert [(one.dc, one.attacks) for one in sheet.damage_talents] == [(3, ("Last Light",))]
    assert sheet.left_to_gm == (
        "Dread (Mental Blast): Gestures",
        "Ghost (Desolidification): affected by gravity",
        "Blink: Teleportation 20m",
    )
    old = sheet_of(import_text(SUPER_FIFTH))
    assert (old.omcv, old.end_reserve, old.reserve_rec, old.left_to_gm) == (5, 100, 10, ())


def test_powers_run_together_on_one_line():
    text = "Web: Entangle 4d6, 6 DEF, 3 Charges; Blast 8d6 (AP), AoE 4m Radius; Drain 2d6 STR; Stealth 12-"
    sheet = sheet_of(import_text(BARE + text))
    blast, web, drain = sheet.powers
    assert (web.pd, web.charges, sheet.rpd, str(drain.effect), sheet.skills) == (
        6,
        3,
        0,
        "2d6 drain str",
        {"Stealth": 12},
    )
    assert (blast.armour_piercing, str(blast.area), blast.active_points) == (1, "radius 4", 60)


@pytest.mark.parametrize(
    "line",
    [
        "Zap: Blast 6d6; Whimsical (-½)",
        "Zap: Blast 6d6, Whimsical (+¼)",
        "Zap: Blast 6d6 (whimsical)",
        "Zap: Blast 6d6, Area Of Effect (8m Radius, Whimsical; +½)",
        "Zap: Mind Control 6d6; Whimsical (-½)",
        "Zap: Armor (6 PD/6 ED); Whimsical (-½)",
        "Zap: Flight 20m; Whimsical (-½)",
    ],
)
def test_no_unknown_modifier_passes_in_silence(line):
    assert noted(import_text(f"{BARE}Powers\n10 {line}"), "game master", "Zap", "himsical")
