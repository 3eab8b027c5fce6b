import pytest

from tests.hero.fights import dcv_of, duel, until, where


def daunted(total):
    """Ana has 8d6. Bram resists with his EGO of 12, which is better than his PRE."""
    return duel(ana={"pre": 40}, bram={"ego": 12}).type(f"presence @ {total}")


def test_it_takes_no_time():
    fight = daunted(11)
    assert (fight.up, fight["Ana"].status.halves) == ("Ana", 2)
    assert "Bram is unmoved" in fight.log()


@pytest.mark.parametrize(("total", "halves"), [(21, 2), (22, 1)])
def test_ten_over_leaves_a_half_phase(total, halves):
    fight = daunted(total).type("pass")
    assert (fight.up, fight["Bram"].status.halves) == ("Bram", halves)
    assert until(fight, 4, "Bram")["Bram"].status.halves == 2


def test_twenty_over_costs_the_phase_at_half_dcv():
    fight = daunted(32)
    assert dcv_of(fight, "Bram") == 3
    assert where(fight.type("pass")) == (3, "Ana")
    assert dcv_of(fight, "Bram") == 5


def test_thirty_over_is_dcv_0_and_the_rest_is_for_the_game_master():
    fight = daunted(42)
    assert dcv_of(fight, "Bram") == 0
    assert "surrender" in fight.question.prompt


def test_one_who_impresses_a_quicker_foe_acts_first():
    fight = until(duel(bram={"pre": 20, "spd": 4}), 12, "Bram").type("presence ana dice=1 @ 12", "pass")
    assert where(fight) == (3, "Bram")
