"""HERO's rounding."""

from tierce_hero.rounding import divide, multiply


def test_halves_round_in_the_owners_favour_after_cutting_to_one_decimal():
    assert [multiply(value, 0.5) for value in (7, 6, -4, -3)] == [4, 3, -6, -4]
    assert (divide(11, 2, half_up=False), divide(8 * 4, 7, half_up=False), divide(16, 10, half_up=False)) == (5, 4, 2)
