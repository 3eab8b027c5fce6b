"""Damage through defences."""

import pytest

from tests.hero.fights import (
    CY,
    MARTIAL,
    TOUGH,
    duel,
    lost,
)


@pytest.mark.parametrize(
    ("bram", "options", "words", "taken"),
    [
        ({}, {}, "19/9", (11, 1)),
        ({}, {}, "19/9 energy", (17, 7)),
        ({}, {}, "21/7 killing", (13, 4)),
        ({}, {}, "7 killing @ 2", (6, 4)),
        ({}, {}, "2d6 @ [6,6]", (4, 0)),
        ({}, {}, "9 nnd", (9, 0)),
        ({}, {}, "21/7 killing piercing", (17, 5)),
        ({"hardened": True}, {}, "21/7 killing piercing", (13, 4)),
        ({"rpd": 0}, {}, "21/7 killing", (16, 7)),
        ({"rpd": 0}, {"edition": 5}, "21/7 killing", (21, 7)),
        ({"physical_reduction": 50}, {}, "21/7 killing", (6, 2)),
        ({"physical_reduction": 50, "resistant_reduction": False}, {}, "21/7 killing", (13, 4)),
        ({"armour": {"head": 3, "9-13": 1}}, {}, "7 killing at=head", (24, 2)),
        ({"armour": {"head": 3, "9-13": 1}}, {}, "21/7 killing", (12, 3)),
        ({"status": {"surprised": "unaware"}}, {}, "10/3", (12, 0)),
        ({"takes_no_stun": True}, {}, "21/7 killing", (0, 4)),
    ],
)
def test_damage_goes_through_defences(bram, options, words, taken):
    assert lost(duel(bram=bram, **options).type(f"damage bram {words}"), "Bram") == taken


@pytest.mark.parametrize(("words", "taken"), [("4", (4, 0)), ("4 body", (4, 4)), ("0/3", (0, 3))])
def test_injure_goes_past_them(words, taken):
    assert lost(duel().type(f"injure bram {words}"), "Bram") == taken


def test_an_nnd_does_nothing_to_the_immune():
    fight = duel(ana={"maneuvers": MARTIAL}, bram={"immune": "nerve strike"})
    assert lost(fight.type("attack bram nerve; none @ 3 12"), "Bram") == (0, 0)


def test_the_unconscious_have_no_dcv_and_take_double_stun():
    fight = duel(CY).type("injure bram 30", "attack bram unarmed @ 17 10/3")
    assert (fight.targets("attack"), fight["Bram"].status.stun) == ([17], -12)


@pytest.mark.parametrize("line", ["attack bram; none @ 8 21/7 13", "damage bram 21/7 killing at=vitals"])
def test_a_location_replaces_the_multiplier_in_typed_killing_totals(line):
    fight = duel(bram=TOUGH, hit_locations=True).type(line)
    assert lost(fight, "Bram") == (7 * 4 - 8, (7 - 3) * 2)
