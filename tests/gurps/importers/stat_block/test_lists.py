import pytest

from tests.gurps.importers.helpers import noted, read
from tests.gurps.importers.stat_block.test_character import block


@pytest.mark.parametrize(
    ("printed", "levels"),
    [
        ("IT(NB,NV)", {"nobrain": 1, "novitals": 1}),
        ("IT: Unliving, HPT", {"unliving": 1, "highpainthreshold": 1}),
        ("Injury Tolerance (Hom., NN)", {"homogenous": 1, "noneck": 1}),
        ("CR; HtK2; TbaM", {"combatreflexes": 1, "hardtokill": 2, "trainedbyamaster": 1}),
        ("Extra Attacks (x2); Hard to Subdue x3", {"extraattack": 2, "hardtosubdue": 3}),
        ("Claws(x2)", {"extraattack": 1}),
    ],
)
def test_abbreviated_traits_are_applied(printed, levels):
    derived = read(block(f"Traits: {printed}.")).sheet.derived
    assert {trait: derived.level(trait) for trait in levels} == levels


@pytest.mark.parametrize(
    "heading",
    ["Claws(x2) (14):", "Claws ×2 (14):", "2x Claws (14):", "Claws (14) x2:", "Claws (14, x2):", "Claws(x2):"],
)
def test_an_attack_printed_twice_over_is_made_twice_a_turn(heading):
    imported = block(f"{heading} 1d cutting.")
    derived = read(imported).sheet.derived
    assert (list(derived.weapons), derived.level("extraattack")) == (["Claws"], 1)
    assert noted(imported, "2 attacks a turn")


def test_an_extra_attack_that_is_listed_is_not_granted_again():
    assert block("Claws (x2) (14): 1d cutting.\nTraits: Extra Attack 1.").keys["traits"] == ["Extra Attack 1"]


@pytest.mark.parametrize(
    "printed",
    [
        "Spells: Daze-13; Resist Fire-13.",
        "Clerical Spells: Daze (13), Resist\nFire (13)",
        "Spells\nDaze 13\nResist Fire 13",
        "Spells: Daze and Resist Fire, all at 13.",
        "Spells: all at 13: Daze, Resist Fire.",
        "Spells: Daze (H) IQ+4 [1]-13; Resist Fire (H) IQ+4 [1]-13.",
    ],
)
def test_a_list_of_spells_gives_their_levels(printed):
    keys = block(printed).keys
    assert (keys["spells"], keys.get("notes")) == ({"Daze": 13, "Resist Fire": 13}, None)


def test_a_spell_with_no_level_is_listed():
    assert noted(block("Spells: Daze-13; any three Fire spells."), "any three Fire spells")


def test_magery_and_a_reserve_may_stand_among_the_attributes():
    assert block("Magery 2; ER: 5").keys["traits"] == ["Magery 2", "Energy Reserve 5"]


@pytest.mark.parametrize(
    ("traits", "body"),
    [("Quadruped", "quadruped"), ("Flight (Winged); Quadruped", "winged quadruped"), ("Vermiform", "vermiform")],
)
def test_a_trait_that_names_a_body_gives_that_body(traits, body):
    assert read(block(f"Traits: {traits}.")).sheet.body == body
