"""Those who are Knocked Out or dying."""

import pytest

from tests.hero.fights import CY, duel, until


def test_there_is_no_phase_recovery_in_the_segment_of_falling():
    fight = duel(CY, bram={"rec": 1}).type("injure bram 35")
    assert (until(fight, 3, "Ana")["Bram"].status.stun, until(fight, 6, "Ana")["Bram"].status.stun) == (-4, -3)


@pytest.mark.parametrize(("stun", "after"), [(-21, [-21] * 5 + [-14]), (-31, [-31] * 6)])
def test_the_deeply_unconscious_recover_once_a_minute_or_not_at_all(stun, after):
    fight = duel(CY | {"spd": 0}, ana={"spd": 1}).type("undo", "set ana spd=2", "start", f"set bram stun={stun}")
    assert [until(fight.type("pass"), 12, "Ana")["Bram"].status.stun for _ in after] == after


def test_the_dying_act_bleed_each_turn_and_die_at_minus_their_body():
    fight = duel(CY).type("injure bram 0/22", "pass")
    assert fight.up == "Bram"
    assert until(fight, 3, "Ana")["Bram"].status.body == -11
    assert "Bram is dead" in until(fight.type("pass"), 3, "Ana").log()


def test_paramedics_stops_the_bleeding():
    fight = duel(ana={"skills": {"Paramedics": 12}}).type("injure bram 0/17", "tend bram @ 10", "pass")
    assert (fight.targets("skill"), fight["Bram"].status.body) == ([10], -5)


def test_a_mook_drops_at_the_first_injury_and_stays_down():
    fight = until(duel(CY, bram={"mook": True}).type("injure bram 1"), 9, "Ana")
    assert fight["Bram"].status.stun == 0
    assert fight.type("rest bram")["Bram"].status.stun == 30
