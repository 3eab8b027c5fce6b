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
