"""A Shift into a real hex. Asa is in 5e, and Bram is south of her in 6e."""

import pytest

from tests.sagatafl.fights import answers, fep, on_map, where
from tierce_engine import Refusal

CATO = {"name": "Cato", "stock": "guard"}


@pytest.mark.parametrize(
    ("way", "hex"),
    [("into=6f", "6f"), ("back", "7e"), ("left", "5f"), ("right", "5d"), ("back-left", "6f"), ("back-right", "6d")],
)
def test_the_foe_goes_where_the_feinter_says_and_keeps_its_facing(way, hex):
    fight = on_map(fep=3).type(f"collect shift-1 bram {way} @ 1s")
    assert (where(fight, "Bram"), fight.question, fight.targets("resist")) == (f"{hex} n", None, [])


def test_with_no_hex_named_the_feinter_is_asked_once_it_works():
    fight = on_map(fep=3, ground={"7e": "#"})
    assert set(fight.preview("collect shift-1 bram").area) == {"5f", "6f", "6d", "5d"}
    fight.type("collect shift-1 bram @ 1s")
    assert (fight.question.who, sorted(answers(fight))) == ("Asa", ["ne", "nw", "se", "sw"])
    assert where(fight.type("sw"), "Bram") == "6d n"


def test_the_question_names_the_hazards():
    assert on_map(fep=3, ground={"7e": "x"}).type("collect shift-1 bram @ 1s").question.prompt.endswith("s (pit).")


@pytest.mark.parametrize(
    ("keys", "into", "reason"),
    [
        ({"ground": {"7e": "#"}}, "7e", r"blocked \(wall\)"),
        ({"edges": {"doors": ["6e s"]}}, "7e", r"blocked \(door\)"),
        ({"ground": {"7e": "3"}}, "7e", r"blocked \(height 3\)"),
        ({}, "5e", "Asa is in the way"),
        ({}, "8e", "not next to Bram in 6e"),
    ],
)
def test_a_hex_that_cannot_be_entered_is_refused_before_anything_is_paid(keys, into, reason):
    fight = on_map(fep=3, **keys)
    with pytest.raises(Refusal, match=reason):
        fight.type(f"collect shift-1 bram into={into}")
    assert fep(fight) == 3


def test_a_cornered_foe_cannot_be_shifted():
    with pytest.raises(Refusal, match="no free hex"):
        on_map(fep=3, Asa="2a n", Bram="1a s", ground={"1b": "#"}).type("collect shift-1 bram")


def test_only_a_shift_takes_a_hex():
    with pytest.raises(Refusal, match="takes no direction"):
        on_map(fep=4).type("collect trip-1 bram into=7e")


@pytest.mark.parametrize(("effect", "rd", "end"), [("shift-1", 8, "6e n"), ("shift-2", 10, "7e n")])
def test_the_same_dice_notice_a_pit_against_shift_i_and_not_against_shift_ii(effect, rd, end):
    fight = on_map(fep=5, ground={"7e": "x"}, bram={"casual_perception": 3})
    fight.type(f"collect {effect} bram back @ 1s [9,5,4]")
    assert (fight.targets("resist"), where(fight, "Bram"), fight["Bram"].status.prone) == ([rd], end, rd == 10)


@pytest.mark.parametrize(
    ("ground", "options", "rolls", "prone"),
    [
        ({"7e": "w"}, {}, 1, False),
        ({"7e": "~"}, {}, 0, False),
        ({"7e": "~"}, {"hazards": ["Bad footing"]}, 1, False),
        ({"5e": "2", "6e": "2"}, {}, 1, True),
        ({"5e": "1", "6e": "1"}, {}, 0, False),
    ],
)
def test_the_map_says_what_is_a_hazard(ground, options, rolls, prone):
    fight = on_map(fep=3, ground=ground, options=options)
    assert len(fight.preview("collect shift-1 bram back").odds) == 1 + rolls
    fight.type("collect shift-1 bram back @ 1s" + " f-1" * rolls)
    assert (len(fight.targets("resist")), where(fight, "Bram"), fight["Bram"].status.prone) == (rolls, "7e n", prone)


def test_a_big_figure_needs_room_for_all_of_it():
    with pytest.raises(Refusal, match="blocked"):
        on_map(fep=3, bram={"hexes": 2}, ground={"8e": "#"}).type("collect shift-1 bram back")


def lurking_in(hex):
    return on_map(CATO | {"hidden": True, "side": "foes"}, bram={"side": "foes"}, fep=3, Cato=f"{hex} n")


def test_a_hidden_foe_does_not_show_among_the_hexes_on_offer():
    def seen(hex):
        fight = lurking_in(hex)
        previews = [fight.preview(f"collect shift-1 bram {way}", "Asa") for way in ("", "back")]
        return previews, fight.type("collect shift-1 bram @ 1s").seen_by("Asa")

    assert seen("7e") == seen("12l")


def test_a_foe_who_is_shifted_against_a_hidden_one_stays_and_reveals_it():
    fight = lurking_in("7e").type("collect shift-1 bram back @ 1s")
    assert (where(fight, "Bram"), fight["Cato"].hidden, fep(fight)) == ("6e n", False, 0)
