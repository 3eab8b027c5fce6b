import pytest

from tests.gurps.importers.helpers import (
    bonus,
    defence,
    fight_a_round,
    first_roll,
    item,
    load,
    noted,
    read,
    skill,
    trait,
)
from tests.gurps.importers.helpers import mode as way

SKILLS = [skill("Broadsword", 14), skill("Shield", 12, specialization="Shield")]
CONDITIONAL = {"type": "conditional_modifier", "situation": "to Dodge, Parry & Block from the front", "amount": 2}


def sword(parry="10", level=14, **more):
    return item("Broadsword", way("Broadsword", level, "1d+1 cut", parry=parry), **more)


def shield(name, block, features):
    return item(name, way("Shield", 12, "1d-2 cr", block=block), features=features)


def included(db):
    return [bonus(kind, db) for kind in ("dodge", "parry", "block")]


def only_weapon(*modes):
    imported = load(equipment=[item("Thing", *modes)])
    return imported, read(imported).sheet.weapons[0]


@pytest.mark.parametrize(
    ("equipment", "inside"),
    [
        ([sword("12"), shield("Shield", "11", included(2))], 2),
        ([sword("10"), shield("Shield", "9", [CONDITIONAL])], 0),
        ([sword("13"), shield("Buckler", "12", included(1)), shield("Shield", "12", included(2))], 3),
    ],
)
def test_a_shields_db_counts_once_by_either_convention(equipment, inside):
    imported = load(skills=SKILLS, equipment=equipment, calc={"dodge_bonus": inside})
    assert [defence(imported, answer) for answer in ("dodge", "parry", "block")] == [9 + 2, 10 + 2, 9 + 2]


@pytest.mark.parametrize(("name", "db"), [("Large Shield", 3), ("Shield", 0)])
def test_a_shield_with_no_db_takes_that_of_its_size_and_says_so(name, db):
    imported = load(skills=SKILLS, equipment=[sword(), shield(name, "9", [])])
    assert (defence(imported, "block"), noted(imported, f"so it is {db}")) == (9 + db, True)


def test_a_ring_of_deflection_stays_in_the_defences():
    imported = load(skills=SKILLS, equipment=[sword("11"), item("Ring", features=included(1))], calc={"dodge_bonus": 1})
    assert [defence(imported, answer) for answer in ("dodge", "parry")] == [10, 11]


def test_a_flail_that_can_block_is_no_shield():
    imported, _ = only_weapon(way("Flail", 12, "1d+3 cr", parry="9U", block="9"))
    assert not read(imported).sheet.derived.weapons["Thing"].blocks
    assert defence(imported, "block") == 9


def test_encumbrance_comes_off_a_fencer_once():
    rapier = item("Rapier", way("Rapier", 13, "1d-1 imp", parry="9F"), pounds=30)
    imported = load(skills=[skill("Rapier", 14)], equipment=[rapier])
    assert (first_roll(imported, "attack Sparrer", "attack"), defence(imported, "parry")) == (13, 9)


def test_encumbrance_comes_off_karate_once():
    fists = trait("Natural Attacks", weapons=[way("Karate", 13, "1d cr", parry="9", usage="Punch")])
    karate = skill("Karate", 13, encumbrance_penalty_multiplier=1)
    imported = load(skills=[karate], traits=[fists], equipment=[item("Pack", pounds=30)])
    assert (imported.keys["skills"], first_roll(imported, "attack Sparrer", "attack")) == ({"Karate": 14}, 13)


def test_too_little_strength_is_not_charged_twice():
    heavy = item("Broadsword", way("Broadsword", 12, "1d+1 cut", parry="9", strength="12"))
    imported = load(skills=SKILLS, equipment=[heavy])
    assert (first_roll(imported, "attack Sparrer", "attack"), defence(imported, "parry")) == (12, 9)


def test_a_parry_below_five_is_not_taken_for_a_modifier():
    assert defence(load(equipment=[sword("4", level=3)]), "parry") == 4


@pytest.mark.parametrize(
    ("printed", "parry", "odd"),
    [("No", "no", False), ("", "no", False), (None, "no", False), ("9U / 9", "0U", True), ("11 (x5)", "11", True)],
)
def test_a_parry_keeps_its_flags_and_lists_its_oddities(printed, parry, odd):
    imported, weapon = only_weapon(way("Axe/Mace", 12, "1d cut", parry=printed) | {"parry": "0"})
    assert (str(weapon.parry), noted(imported, "Parry")) == (parry, odd)


@pytest.mark.parametrize("text", ["1d(2) pi", "3d(0.5) cr", "3dx5 cr", "1 cr", "3d cr dkb nw", "2d pi++", "1d pi-"])
def test_standard_damage_is_read(text):
    assert str(only_weapon(way("Spear", 12, text))[1].damage[0]) == text


@pytest.mark.parametrize("text", ["see B405, B406", "1d-1 imp/point", "2d-1 ctrl", "1d(0) cr", "9999d cr"])
def test_other_damage_is_kept_as_text(text):
    imported, weapon = only_weapon(way("Spear", 12, text))
    assert [str(damage) for damage in weapon.damage] == [f"special: {text}"]
    assert noted(imported, text) and fight_a_round(imported).targets("attack")


@pytest.mark.parametrize(
    ("raw", "printed", "word", "value", "odd"),
    [
        ("range", "120/1,300", "range", "120/1,300", False),
        ("range", "x0.5/x1", "range", "x0.5/x1", False),
        ("range", "2/4 mi", "range", "100", True),
        ("range", "12/45 mi", "range", "100", True),
        ("accuracy", "10+2", "acc", 10, False),
        ("accuracy", "10+2", "scope", 2, False),
        ("accuracy", "Jet", "acc", 0, True),
        ("rate_of_fire", "3×9", "rof", "3x9", False),
        ("rate_of_fire", "8!", "rof", "8!", False),
        ("recoil", "1/7", "rcl", 1, True),
        ("shots", "6(3i)", "shots", "6(3i)", False),
        ("shots", "30x3s", "shots", "", True),
        ("strength", "12R†", "st", "12R†", False),
        ("strength", "12†R", "st", "12R†", False),
        ("bulk", "-4*", "bulk", -4, True),
    ],
)
def test_ranged_statistics_are_read_or_listed(raw, printed, word, value, odd):
    imported, weapon = only_weapon(way("Guns", 12, "2d pi", id="W1", range="10/50") | {raw: printed})
    assert (getattr(weapon, word), noted(imported, f"'{printed}'")) == (value, odd)


@pytest.mark.parametrize(
    ("printed", "reach"), [("C, 1", (0, 1)), ("1,2*", (1, 2)), ("C-2", (0, 2)), ("Special", (1, 1))]
)
def test_reach_is_read_in_its_old_forms(printed, reach):
    imported, _ = only_weapon(way("Whip", 12, "1d cr", reach=printed))
    assert read(imported).sheet.derived.weapons["Thing"].main_mode.reach == reach


def test_only_equipped_and_visible_attacks_count():
    equipment = [
        sword(equipped=False),
        item("Spent", way("Spear", 12, "1d imp"), quantity=0),
        item("Chest", equipped=False, children=[item("Mace", way("Axe/Mace", 12, "1d cr"))]),
        item("Knife", way("Knife", 12, "1d-2 cut"), way("Knife", 12, "1d-2 imp", hide=True)),
    ]
    imported = load(equipment=equipment, other_equipment=[item("Pike", way("Spear", 12, "1d imp"))])
    assert [(weapon["name"], weapon["damage"]) for weapon in imported.keys["weapons"]] == [("Knife", "1d-2 cut")]
    assert noted(imported, "not equipped", "Broadsword", "Spent", "Mace", "Pike")


def test_the_best_weapon_and_a_shield_are_in_hand():
    grenade = item("Grenade", way("Throwing", 16, "4d cr ex", id="W1", range="30", shots="T"))
    equipment = [grenade, item("Knife", way("Knife", 11, "1d-2 cut")), shield("Shield", "9", [CONDITIONAL]), sword()]
    imported = load(skills=SKILLS, equipment=equipment)
    assert read(imported).status.held == ("Broadsword", "Shield")
    assert noted(imported, "Starts with Broadsword and Shield", "Knife")


def test_a_boxer_leaves_an_untrained_knife_in_its_sheath():
    fists = trait("Natural Attacks", weapons=[way("Boxing", 15, "1d cr", parry="10", usage="Punch")])
    knife = item("Knife", way("Knife", 8, "1d-2 cut", parry="6"))
    imported = load(skills=[skill("Boxing", 15)], traits=[fists], equipment=[knife])
    assert (read(imported).status.held, first_roll(imported, "attack Sparrer", "attack")) == ((), 15)


def test_boots_take_no_hand():
    imported = load(equipment=[item("Boots", way("Brawling", 10, "1d cr", usage="Kick"))])
    assert read(imported).status.held == ()


def test_an_aura_is_text_and_not_an_attack():
    imported = load(traits=[trait("Flames", weapons=[way("", None, "2d burn")])])
    assert "weapons" not in imported.keys and "2d burn" in imported.keys["notes"]
