"""Other people's files, from the `hdc` folder inside the one that TIERCE_SHEETS names."""

import os
from pathlib import Path

import pytest

from tests.hero.importers.characters import attacks_of, fight_a_round, fight_of, noted, sheet_of, started_sheet
from tierce_engine import Refusal
from tierce_hero.importers.hdc.reader import import_sheet

FOLDER = os.environ.get("TIERCE_SHEETS")
FILES = {path.stem.split("-")[0]: path for path in sorted(Path(FOLDER).glob("hdc/*.hdc"))} if FOLDER else {}
pytestmark = pytest.mark.skipif(not FILES, reason="TIERCE_SHEETS names no folder with hdc/*.hdc")

# STR DEX CON INT EGO PRE BODY, then OCV DCV SPD PD ED REC END STUN OMCV DMCV, then Running in metres, rPD, rED and PER.
EXPECTED = {
    "darci": "17 13 18 18 13 10 14  4 4 4 4 4 9 40 26 3 3  12 0 0 13",
    "henkle": "18 15 13 15 14 15 15  5 4 3 4 4 7 40 36 3 4  12 0 0 12",
    "enforcer": "55 20 35 15 14 22 25  7 7 5 25 20 21 85 125 5 5  26 21 21 12",
    "amadeus": "20 12 19 15 12 12 25  9 7 3 7 4 12 50 40 3 6  20 8 8 12",
    "maneuveractor": "50 10 10 12 10 10 10  3 3 2 2 2 4 20 20 4 1  12 0 0 17",
    "smash": "60 20 25 13 13 20 20  7 7 5 14 14 20 50 80 4 4  12 16 16 15",
    "everything": "10 10 10 10 10 10 10  3 3 2 2 2 4 20 20 3 3  12 3 3 11",
}


def real(name):
    if name not in FILES:
        pytest.skip(f"there is no {name} file")
    return import_sheet(FILES[name].read_bytes(), name)


def arms(result):
    found = attacks_of(result).values()
    return {one.name: (str(one.damage), one.str_min) for one in found if one.damage.kind != "nnd"}


@pytest.mark.parametrize("edition", [5, 6])
@pytest.mark.parametrize("name", EXPECTED)
def test_characteristics(name, edition):
    sheet = started_sheet(real(name), edition=edition)
    found = [sheet.str, sheet.dex, sheet.con, sheet.int, sheet.ego, sheet.pre, sheet.body, *sheet.figures[edition]]
    assert [*found, sheet.running, sheet.rpd, sheet.red, sheet.perception] == list(map(int, EXPECTED[name].split()))


@pytest.mark.parametrize("edition", [5, 6])
@pytest.mark.parametrize("path", sorted(Path(FOLDER).glob("hdc/*.hdc")) if FOLDER else [], ids=lambda path: path.stem)
def test_each_creature_fights_a_round(path, edition):
    if "vehicle" in path.stem.lower():
        with pytest.raises(Refusal, match="a vehicle"):
            import_sheet(path.read_bytes(), path.stem)
    else:
        assert fight_a_round(import_sheet(path.read_bytes(), path.stem), edition=edition).targets("attack")


def test_darci():
    result = real("darci")
    sheet = sheet_of(result)
    rolls = {"Stealth": 12, "Teamwork": 12, "Concealment": 13, "Paramedics": 13, "Power": 15, "PS: Mercenary": 11}
    assert rolls.items() <= sheet.skills.items()
    assert [sheet.armour_at(roll) for roll in (4, 5, 6, 7, 14, 15, 16)] == [0, 6, 2, 5, 5, 0, 2]
    assert [(one.count, one.attacks) for one in sheet.levels] == [(3, ("Bronze Battle Axe",))]
    assert arms(result) == {
        "Bronze Battle Axe": ("1½d6 killing", 13),
        "Bronze Dagger": ("1d6-1 killing", 6),
        "Bash": ("1d6 normal", 5),
        "Pneuma": ("2d6 killing", 0),
        "Bile and Acid": ("1d6 killing", 0),
    }
    bash, pneuma, bile, shield = map(sheet.power, ("Bash", "Pneuma", "Bile and Acid", "DCV"))
    assert (bash.end, pneuma.end, pneuma.active_points, bile.end, bile.charges) == (1, 4, 37, 0, 3)
    assert (shield.gives, shield.on, shield.framework) == ({"dcv": 1}, False, "Small Shield")


def test_henkle():
    sheet = sheet_of(real("henkle"))
    assert {"Teamwork": 12, "Tactics": 12, "Science Skill: Medicine": 13}.items() <= sheet.skills.items()
    assert [sheet.armour_at(roll) for roll in (3, 4, 6, 11, 18)] == [0, 7, 2, 5, 2]
    assert [(one.count, one.attacks) for one in sheet.levels] == [(3, ("Long Sword",))]
    assert [(one.name, one.effect, one.ocv, one.dcv, one.dc) for one in sheet.maneuvers] == [
        ("Slash", "strike", 0, 2, 2),
        ("Parry", "block", 2, 2, 0),
        ("Counterstrike", "strike", 2, 2, 2),
        ("Half-Sword Disarm", "disarm", -1, 1, 2),
        ("Half-Sword Trip", "strike", 2, 0, 0),
    ]
    assert (sheet.maneuvers[2].after_block, sheet.maneuvers[4].falls) == (True, True)


@pytest.mark.parametrize(
    ("name", "how", "damage"),
    [
        ("henkle", "weapon=armingsword", "1½d6 killing"),
        ("henkle", "weapon=longsword", "2d6 killing"),
        ("henkle", "weapon=knife", "1d6+1 killing"),
        ("maneuveractor", "weapon=magicsword", "6½d6 killing"),
        ("maneuveractor", "weapon=unarmed maneuver=martialstrike", "34d6 normal"),
        ("maneuveractor", "weapon=unarmed maneuver=killingstrike", "11d6+1 killing"),
    ],
)
def test_damage_with_str(name, how, damage):
    assert damage in fight_of(real(name)).type("start", f"attack straw {how} @ 3").log()


def test_enforcer():
    sheet = sheet_of(real("enforcer"))
    assert [(one.count, one.attacks) for one in sheet.levels] == [(5, ("hth",))]
    assert (sheet.extra_dc, len(sheet.maneuvers), sheet.skills["Breakfall"], sheet.skills["Tactics"]) == (2, 6, 13, 8)


def test_amadeus():
    sheet = sheet_of(real("amadeus"))
    assert sheet.dex + sheet.lightning_reflexes == 18
    found = {one.name: (str(one.damage), one.ranged, one.energy) for one in sheet.powers}
    assert found["Axe Swing"] == ("2d6 killing", False, False)
    assert found["Concrete Hammer"] == ("6d6 normal", False, False)
    assert found["Concrete Toss"] == ("8d6 normal", True, False)


def test_everything_lad():
    result = real("everything")
    assert (result.keys["skills"]["Feint"], result.keys["lightning_reflexes"]) == (11, 2)
    assert noted(result, "Lightning Reflexes", "+1")
    assert noted(result, "Teleportation", "Find Weakness", "Missile Deflection")
