import pytest

from tests.gurps.importers.gca.documents import load, mode, trait
from tests.gurps.importers.helpers import defence, first_roll, noted, read


def test_a_gun_has_all_its_figures():
    figures = {"armordivisor": 2, "acc": 3, "rangehalfdam": 150, "rangemax": 1600, "rof": 3, "shots": "8+1(3)"}
    shot = mode("", '"SK:Guns (Pistol)"', 13, "2d+1 pi-", minst=9, bulk=-2, rcl=3, **figures)
    imported = load(skills=[trait("Guns", nameext="Pistol", level=13)], equipment=[trait("Sidearm", shot)])
    assert imported.keys["weapons"] == [
        {"name": "Sidearm", "skill": "Guns (Pistol)", "damage": "2d+1(2) pi-", "st": "9", "range": "150/1600"}
        | {"acc": 3, "rof": "3", "rcl": 3, "shots": "8+1(3)", "bulk": -2}
    ]


def test_a_weapon_at_a_default_keeps_its_own_skill_and_the_stored_level():
    swing = mode("Swing", '"ST:DX"-5', 7, "1d+2 cut", parry="0U", parryscore="6U") | {
        "skillused": "SK:Axe/Mace, ST:DX-5"
    }
    axe = read(load(equipment=[trait("Axe", swing, weight=8, count=2)])).sheet.weapons[0]
    assert (axe.skill, axe.level, str(axe.parry), axe.weight) == ("Axe/Mace", 7, "0U", 4)


@pytest.mark.parametrize("included", [0, 1])
def test_a_shields_db_counts_once_whether_the_file_includes_it_or_not(included):
    db = 2 * included
    sword = trait("Sword", mode("Swing", '"SK:Broadsword"', 14, "1d cut", parry=0, parryscore=10 + db))
    shield = trait("Heater", mode("Bash", '"SK:Shield"', 12, "1d-2 cr", blockscore=9 + db), armordata={"chardb": 2})
    imported = load(
        scores={"Dodge": 9 + db},
        skills=[trait("Broadsword", level=14), trait("Shield", level=12)],
        equipment=[sword, shield],
        more={"settings": {"applydbtoactivedefenses": included}},
    )
    assert [defence(imported, answer) for answer in ("dodge", "parry", "block")] == [11, 12, 11]


@pytest.mark.parametrize(("level", "parry"), [(14, 10), (13, 9)])
def test_encumbrance_comes_off_a_fencer_once(level, parry):
    rapier = trait("Rapier", mode("Thrust", '"SK:Rapier"', level, "1d imp", parry="0F", parryscore=parry), weight=30)
    imported = load(skills=[trait("Rapier", level=14)], equipment=[rapier])
    assert (first_roll(imported, "attack Sparrer", "attack"), defence(imported, "parry")) == (13, 9)


def test_a_punch_that_is_repeated_is_one_and_modes_that_are_no_attack_are_none():
    punch = mode("Punch", '"SK:Brawling"', 14, "1d-2 cr", parry=0, parryscore=10)
    arms = trait("Arm ST", mode("swing", "", 0, "1d sw"), {"name": "lift", "charskillscore": 12})
    imported = load(attributes=[trait("Punch", punch)], skills=[trait("Brawling", punch, level=14)], advantages=[arms])
    assert [(one["name"], one["reach"], one["natural"]) for one in imported.keys["weapons"]] == [("Punch", "C", True)]


def test_a_striker_answers_to_its_own_name():
    horn = trait("Striker", mode("[Description]", '"ST:DX"', 12, "1d imp"), nameext="Impaling; Horn")
    assert [(one.name, one.striker) for one in read(load(advantages=[horn])).sheet.weapons] == [("Horn", True)]


def test_thrown_weapons_are_counted_and_a_scope_is_kept():
    darts = trait("Dart", mode("", '"ST:DX"', 9, "1d imp", rangemax=20, shots="T(1)"), count=4, weight=4)
    rifle = trait("Rifle", mode("", '"ST:DX"', 8, "5d pi", rangemax=900, acc=5, scopeacc=2))
    weapons = {one.name: one for one in read(load(equipment=[darts, rifle])).sheet.weapons}
    assert (weapons["Dart"].quantity, weapons["Dart"].weight, weapons["Rifle"].acc, weapons["Rifle"].scope) == (
        4,
        1,
        5,
        2,
    )


def test_the_db_of_enchanted_armour_is_no_shield_and_is_listed():
    imported = load(equipment=[trait("Robe", armordata={"chardr": 1, "chardb": 1})])
    assert "weapons" not in imported.keys and noted(imported, "Robe's DB 1")
