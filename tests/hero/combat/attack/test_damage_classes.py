"""Adding Damage Classes."""

import pytest

from tests.hero.fights import (
    MARTIAL,
    TOUGH,
    duel,
    last_dice,
    to_hit,
)


def weapon(damage, **more):
    return {"weapons": [{"name": "Thing", "damage": damage, **more}]}


@pytest.mark.parametrize(
    ("ana", "words", "edition", "dice"),
    [
        ({"str": 12}, "unarmed", 6, "2d6 normal"),
        ({"str": 13}, "unarmed", 6, "2½d6 normal"),
        ({"str": 18, **weapon("2d6")}, "", 6, "5½d6 normal"),
        ({"str": 18, **weapon("4d6", str_min=10)}, "", 6, "5d6 normal"),
        ({"str": 4}, "", 6, "½d6 killing"),
        ({"str": 14}, "", 6, "1d6+1 killing"),
        (weapon("1d6-1 killing", str_min=12), "", 6, "1d6-1 killing"),
        (weapon("1d6-1 killing", str_min=10), "", 6, "1d6 killing"),
        ({"str": 30, **weapon("1d6 killing")}, "", 6, "3d6 killing"),
        ({"str": 30, **weapon("1d6 killing")}, "", 5, "2d6 killing"),
        ({"str": 30, **weapon("1d6 killing", ranged=True)}, "", 6, "1d6 killing"),
        ({"str": 25, **weapon("2d6 killing", armour_piercing=True)}, "", 6, "3d6+1 killing"),
        ({}, "martial-strike", 6, "2d6+1 killing"),
        ({}, "martial-strike", 5, "2d6 killing"),
        ({"extra_dc": 1}, "unarmed offensive-strike", 6, "8d6 normal"),
        ({"weapon_elements": "Clubs"}, "martial-strike", 6, "5d6 normal"),
        ({}, "legsweep", 6, "2d6 killing"),
        ({"maneuvers": "Martial Throw"}, "martial-throw velocity=20", 6, "5d6 normal"),
        ({}, "killing-strike", 6, "1½d6 killing"),
        ({}, "killing-strike", 5, "1d6+1 killing"),
        ({}, "nerve-strike", 6, "2d6 nnd"),
        ({}, "club-weapon", 6, "5d6 normal"),
        ({"str": 20}, "unarmed move-by velocity=20", 6, "4d6 normal"),
        ({}, "unarmed move-through", 6, "5d6 normal"),
        ({}, "dc=1", 6, "2d6 killing"),
    ],
)
def test_damage_classes_are_added(ana, words, edition, dice):
    fight = duel(ana={"maneuvers": MARTIAL} | ana, edition=edition).type(f"attack bram {words}; none @ 3")
    assert last_dice(fight) == dice


def test_a_modifier_to_damage_is_used_once_and_rolls_all_leaves_dcv_alone():
    fight = duel(bram=TOUGH).type("mod +4 blessing on=ana rolls=damage until=use", "attack bram; none @ 3")
    assert (last_dice(fight), last_dice(fight.type("pass", "attack bram; none @ 3"))) == ("3d6 killing", "1½d6 killing")
    assert to_hit(duel().type("mod -3 darkness rolls=all"), "attack bram") == 9


def test_the_preview_names_each_modifier_to_damage():
    fight = duel().type("mod +2 rage on=ana rolls=damage")
    assert "Damage 2d6+1 killing (Sword 1d6+1, STR +1 DC, rage +2 DC)" in fight.preview("attack bram").notes


def ranged(damage, advantages):
    return weapon(damage, ranged=True, advantages=advantages)


def rolled(ana, words, edition):
    """The dice of an attack that hits, once a Haymaker has landed."""
    fight = duel(ana={"maneuvers": MARTIAL} | ana, bram=TOUGH | {"defence": "none"}, edition=edition)
    if "haymaker" in words:
        return last_dice(fight.type(f"attack bram {words}", "pass @ 3"))
    return last_dice(fight.type(f"attack bram {words} @ 3"))


@pytest.mark.parametrize(
    ("ana", "words", "sixth", "fifth"),
    [
        (ranged("4d6", 0.5), "dc=1", "4½d6 normal", "5d6 normal"),
        (ranged("4d6", 0.5), "haymaker", "6½d6 normal", "8d6 normal"),
        (ranged("4d6", 1), "dc=1", "4d6+1 normal", "5d6 normal"),
        (ranged("4d6", 1), "haymaker", "6d6 normal", "8d6 normal"),
        (ranged("4½d6", 0.5), "dc=1", "5d6 normal", "5½d6 normal"),
        (ranged("3d6 killing", 0.5), "haymaker", "3½d6 killing", "3½d6 killing"),
        (ranged("3d6 killing", 0), "haymaker", "4d6+1 killing", "3½d6 killing"),
        (ranged("2d6", 0), "haymaker", "6d6 normal", "4d6 normal"),
        # STR 15 is thinned in both editions, and the maneuver's 4 DC only in the 6th.
        (weapon("8d6", advantages=0.5), "offensive-strike", "12½d6 normal", "14d6 normal"),
        ({"str": 20, **weapon("14d6")}, "move-by velocity=20", "11d6 normal", "11d6 normal"),
        ({"str": 20, **weapon("5d6")}, "move-by velocity=20", "6½d6 normal", "6½d6 normal"),
        ({"str": 30, **weapon("1d6 killing")}, "move-through velocity=18", "4d6 killing", "3d6 killing"),
        ({"str": 20, "extra_dc": 2}, "killing-strike", "2½d6 killing", "2d6 killing"),
        ({"str": 70, "extra_dc": 11}, "killing-strike", "9d6 killing", "4½d6 killing"),
    ],
)
def test_each_edition_adds_damage_in_its_own_way(ana, words, sixth, fifth):
    assert (rolled(ana, words, 6), rolled(ana, words, 5)) == (sixth, fifth)
