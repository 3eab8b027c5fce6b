from tests.hero.fights import MISS, dcv_of, duel, to_hit, until, where


def test_a_hipshot_beats_an_equal_dex_at_minus_1_ocv():
    fight = duel(bram={"dex": 18, "int": 5}).type("bram: hipshot")
    assert where(fight) == (12, "Bram")
    assert to_hit(fight, "attack ana") == 11 + 5 - 1 - 6
    assert (where(fight), fight["Ana"].status.halves) == ((12, "Ana"), 2)


def test_a_hurry_that_falls_short_still_costs_2_ocv_and_dcv():
    fight = duel().type("bram: hurry @ 3")
    assert (fight.up, dcv_of(fight, "Bram")) == ("Ana", 3)
    assert to_hit(fight.type("pass"), "attack ana") == 11 + 5 - 2 - 6
    assert dcv_of(fight, "Bram") == 3
    assert dcv_of(until(fight, 4, "Bram"), "Bram") == 5


def test_a_hurry_is_good_for_one_phase():
    fight = duel(bram={"spd": 4}).type("bram: hurry @ 5", "attack ana" + MISS, "pass")
    assert where(fight) == (3, "Ana")
