import pytest

from tests.gurps.importers.helpers import noted, read
from tests.gurps.importers.stat_block.test_character import block


@pytest.mark.parametrize(
    ("printed", "burning", "cutting"),
    [
        ("DR: 20 (vs. fire)", 20, 0),
        ("DR 20 vs. fire", 20, 0),
        ("DR 20 (fire only)", 20, 0),
        ("DR (vs. burning) 20", 20, 0),
        ("DR 2 (20 against fire)", 20, 2),
        ("DR 2 (Tough Skin; +5 vs. Fire)", 7, 2),
        ("DR 2, 20 vs. fire and corrosion", 20, 2),
        ("DR 2; 20 (versus fire attacks)", 20, 2),
        ("DR 6 (not vs. burning)", 0, 6),
        ("DR 6 (torso), 9 (vs. cutting)", 6, 9),
        ("Traits: DR 9 (against fire); DR 3; Fit.", 12, 3),
        ("DR 3.\nTraits: DR 3; Damage Resistance 9 (Limited, Fire, -40%).", 12, 3),
        ("DR 3 (12 vs. fire).\nTraits: DR 9 (fire only).", 12, 3),
        ("DR 10 (vs. cold)", 0, 0),
    ],
)
def test_conditional_dr_counts_only_against_what_it_names(printed, burning, cutting):
    armour = read(block(printed)).sheet.derived.armour("torso")
    assert (armour.versus("burn"), armour.versus("cut")) == (burning, cutting)


def test_dr_against_piercing_stops_every_size():
    armour = read(block("DR 2 (8 vs. piercing)")).sheet.derived.armour("arm")
    assert [armour.versus(kind) for kind in ("pi-", "pi++", "imp")] == [8, 8, 2]


def test_a_remark_may_give_another_place_its_own_dr():
    derived = read(block("DR 4 (2 on the limbs)")).sheet.derived
    assert [derived.armour(part).dr for part in ("torso", "leg")] == [4, 2]


def test_dr_that_depends_on_facing_counts_and_is_listed():
    imported = block("DR 5 (front only)")
    assert imported.keys["dr"] == 5 and noted(imported, "front only")


@pytest.mark.parametrize(
    ("printed", "dr"),
    [
        ("DR 2 (9 vs. cold and lightning)", "2 cold=9 electricity=9"),
        ("DR 15 (not vs. silver)", "15 silver=0"),
        ("DR 6 (Hardened 2, Ablative)", "6 hardened=2 ablative=6"),
        ("DR 6.\nTraits: DR 4 (Ablative).", "6 ablative=4"),
        ("Traits: DR 4 (Hardened).", "4 hardened=1"),
    ],
)
def test_dr_may_name_a_kind_of_attack_or_a_quality(printed, dr):
    assert block(printed).keys["dr"] == dr


def test_dr_against_what_the_rules_do_not_know_stops_nothing_and_is_listed():
    imported = block("DR 10 (vs. curses)")
    assert "dr" not in imported.keys and noted(imported, "DR 10 against curses")
