import pytest

from tests.gurps.importers.stat_block.test_character import block
from tierce_gurps.importers.stat_block.character import import_text


@pytest.mark.parametrize(
    "moves",
    [
        "Move: 2 ground, 6 water",
        "Move: 12 air, 2 ground",
        "Move 6 (Water), 2 (Ground)",
        "Move: 2, 12 flying",
        "Move 2 (Air Move 12)",
        "Move: Air 12/Ground 2",
        "Air Move 12; Move 2",
        "Move (Water): 6 Move (Ground): 2",
        "Move: 2 air",
    ],
)
def test_of_several_moves_the_ground_move_is_used_and_the_next_attribute_is_kept(moves):
    keys = import_text(f"Eel\nST: 9\nDX: 12 {moves}\nIQ: 15 Per: 11\nHT: 10").keys
    assert (keys["move"], keys["iq"], keys["per"]) == (2, 15, 11)


@pytest.mark.parametrize(
    ("printed", "speed"),
    [
        ("5¾", 5.75),
        ("5 ¼", 5.25),
        ("6½", 6.5),
        ("5 3/4", 5.75),
        ("5-1/4", 5.25),
        ("5³⁄₄", 5.75),
        ("¾", 0.75),
        ("6²", 6),
    ],
)
def test_a_fraction_or_a_footnote_is_no_further_digit(printed, speed):
    assert block(f"Speed {printed}; Move 4").keys["speed"] == speed


def test_fractions_are_read_in_an_attack():
    spear, dart = block("Spear (12): 1d(½) imp. Range x1/x1½.\nDart (9): 1d imp. Acc 1 ½D 20, Max 30.").keys["weapons"]
    assert (spear["damage"], spear["range"], dart["acc"], dart["range"]) == ("1d(0.5) imp", "x1/x1.5", 1, "20/30")


@pytest.mark.parametrize("moves", ["Move: 2 ground, 13 flying", "Move 2 (Air Move 13)", "Move 2; Air Move 13"])
def test_an_air_move_is_kept(moves):
    keys = block(moves).keys
    assert (keys["move"], keys["air_move"]) == (2, 13)
