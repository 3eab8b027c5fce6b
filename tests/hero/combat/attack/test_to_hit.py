"""What changes the Attack Roll, and critical hits."""

import pytest

from tests.hero.fights import BOW, dcv_of, duel, lost, to_hit
from tierce_engine import Refusal


def test_being_under_the_str_minimum_costs_ocv():
    assert to_hit(duel(ana={"str": 4}), "attack bram") == 10


@pytest.mark.parametrize(("metres", "penalty"), [(8, 0), (9, 2), (16, 2), (33, 6), (256, 10), (257, 12)])
def test_range_costs_two_for_each_doubling(metres, penalty):
    assert to_hit(duel(ana={"weapons": [BOW]}).type(f"distance ana bram {metres}"), "attack bram") == 12 - penalty


def test_set_adds_one_and_brace_only_cancels_range():
    fight = duel(ana={"weapons": [BOW]}).type("aim bram", "pass")
    assert (to_hit(fight, "attack bram brace"), dcv_of(fight, "Ana")) == (13, 3)
    assert to_hit(duel(ana={"weapons": [BOW]}).type("distance ana bram 30"), "attack bram brace") == 10


def test_aiming_needs_hit_locations_and_is_easier_against_the_stunned():
    with pytest.raises(Refusal, match="Hit Locations are off"):
        duel().type("attack bram at=head")
    assert to_hit(duel(hit_locations=True), "attack bram at=head") == 4
    assert to_hit(duel(hit_locations=True).type("set bram stunned=yes"), "attack bram at=stomach") == 11 + 3 - 3
    assert "the feet" in duel(hit_locations=True).type("attack bram at=low-shot; none @ 9 2 19").log()


def test_a_critical_hit_does_the_most_damage():
    assert lost(duel(critical_hits=True).type("attack bram; none @ 6 1"), "Bram") == (6, 6)
