"""Every number in the tables of maneuvers, for Ana: STR 15, OCV 6 and DCV 6, barehanded."""

import pytest

from tests.hero.fights import BOW, TOUGH, dcv_of, duel, last_dice, to_hit
from tierce_hero.combat.maneuvers import MARTIAL

both_editions = pytest.mark.parametrize("edition", [6, 5])
NAMES = [maneuver.name for maneuver in MARTIAL.values()]


def fight_in(edition, **ana):
    return duel(ana={"weapons": [], "maneuvers": NAMES, "running": 60, **TOUGH, **ana}, bram=TOUGH, edition=edition)


def modifiers(fight, words):
    """What a maneuver adds to OCV and to DCV. With neither, Ana hits Bram on 12-."""
    return to_hit(fight, f"attack bram maneuver={words}") - 12, dcv_of(fight, "Ana") - 6


ATTACKS = [
    ("strike", 0, 0, "3d6 normal"),
    ("disarm", -2, 0, None),
    ("grab", -1, -2, None),
    ("grab-by velocity=20", -3, -4, None),
    ("move-by velocity=10", -2, -2, "2½d6 normal"),
    ("move-by velocity=60", -2, -2, "7½d6 normal"),
    ("move-through velocity=12", -1, -3, "5d6 normal"),
    ("move-through velocity=60", -6, -3, "13d6 normal"),
    ("pulled-punch dc=7", -2, 0, "10d6 normal"),
    ("basic-strike", 1, 0, "5d6 normal"),
    ("choke-hold", -2, 0, "2d6 nnd"),
    ("defensive-strike", 1, 3, "3d6 normal"),
    ("fast-strike", 2, 0, "5d6 normal"),
    ("killing-strike", -2, 0, None),
    ("legsweep", 2, -1, "4d6 normal"),
    ("martial-disarm", -1, 1, None),
    ("martial-grab", -1, -1, None),
    ("martial-strike", 0, 2, "5d6 normal"),
    ("martial-throw velocity=60", 0, 1, "9d6 normal"),
    ("nerve-strike", -1, 1, "2d6 nnd"),
    ("offensive-strike", -2, 1, "7d6 normal"),
    ("sacrifice-strike", 1, -2, "7d6 normal"),
    ("sacrifice-throw", 2, 1, "3d6 normal"),
]


@both_editions
@pytest.mark.parametrize(("words", "ocv", "dcv", "dice"), ATTACKS)
def test_an_attack(words, ocv, dcv, dice, edition):
    assert modifiers(fight_in(edition), words) == (ocv, dcv)
    if dice:
        assert last_dice(fight_in(edition).type(f"attack bram maneuver={words}; none @ 3")) == dice


@pytest.mark.parametrize(("words", "ocv", "dcv"), [("shove", -1, -1), ("trip", -1, -2), ("choke", -2, -2)])
def test_an_attack_of_the_sixth_edition(words, ocv, dcv):
    assert modifiers(fight_in(6), words) == (ocv, dcv)


def test_a_strafe_loses_one_ocv_for_each_six_metres():
    assert modifiers(fight_in(6, weapons=[BOW]), "strafe velocity=60") == (-10, -2)


@both_editions
def test_a_haymaker(edition):
    fight = fight_in(edition, str=20).type("attack bram haymaker")
    assert dcv_of(fight, "Ana") == 6 - 5
    assert (fight.type("pass", "none @ 3").targets("attack"), last_dice(fight)) == ([12], "8d6 normal")


@both_editions
@pytest.mark.parametrize(("words", "dice"), [("disarm", 3), ("martial-disarm", 5)])
def test_the_str_of_a_disarm(words, dice, edition):
    fight = duel(ana={"weapons": [], "maneuvers": NAMES}, bram={"weapon": "Club"}, edition=edition)
    assert fight.type(f"attack bram {words}; none @ 3").rolls[1]["dice"] == f"{dice}d6 normal"


@both_editions
@pytest.mark.parametrize(("words", "dice"), [("", 3), ("martial-escape", 6)])
def test_the_str_of_an_escape(words, dice, edition):
    fight = fight_in(edition).type("pass", "attack ana grab; none @ 3", f"escape {words}")
    assert fight.rolls[1]["dice"] == f"{dice}d6 normal"


@both_editions
@pytest.mark.parametrize(("words", "dcv"), [("", 3), ("martial-dodge", 5)])
def test_a_dodge(words, dcv, edition):
    assert dcv_of(fight_in(edition).type(f"dodge {words}"), "Ana") == 6 + dcv


@both_editions
@pytest.mark.parametrize(("words", "ocv", "dcv"), [("", 0, 0), ("martial-block", 2, 2), ("defensive-block", 1, 3)])
def test_a_block_and_the_counterstrike_after_it(words, ocv, dcv, edition):
    fight = fight_in(edition).type(f"block {words}")
    assert dcv_of(fight, "Ana") == 6 + dcv
    fight.type(f"attack ana; {words or 'block'} @ 3")
    assert fight.rolls[0]["target"] == 11 + 6 + ocv - 5
    fight.type("attack bram counterstrike; none @ 3")
    assert (fight.targets("attack")[-1], dcv_of(fight, "Ana"), last_dice(fight)) == (12 + 2, 6 + 2, "5d6 normal")


@both_editions
def test_str_zero_halves_dcv(edition):
    assert [dcv_of(fight_in(edition, str=strength), "Ana") for strength in (1, 0, -5)] == [6, 3, 3]
