"""Attacks and Strikes."""

import pytest

from tests.sagatafl.fights import ap, bout, last
from tierce_engine import Refusal


@pytest.mark.parametrize(("how", "die", "paid"), [("punch", "1d2", 6), ("kick", "1d4", 8), ("bash", "1d4", 12)])
def test_attacks_without_a_weapon(how, die, paid):
    fight = bout({"shield": 3}).type(f"attack bram {how}; none @ 1s")
    assert (fight.rolls[-1]["dice"], ap(fight, "Asa")) == (die, 60 - paid)


def test_a_critical_strike_that_armour_stops_adds_nothing():
    assert "0 through vs Hardiness 3: Bram is unharmed" in last(bout().type("critical-strike bram; none @ 1s 4s 4"))


def test_a_strike_needs_its_own_skill():
    with pytest.raises(Refusal, match="lacks the Power Strike skill"):
        bout({"power_strike": 0}).type("power-strike bram")


def test_the_log_gives_each_pools_size():
    fight = bout().type("power-strike bram edge; block @ 3s 1s 1s 9")
    assert all(part in last(fight) for part in ("3S on 7d12 vs 8", "blocks: 1S on 4d12", "Strength: 1S on 4d12"))
    assert "Asa: 3S on 5d12 vs 8" in fight.log()
    assert "1S on 5d12 vs 12" in last(fight.type("mod +6 gloom", "feint bram @ 1s"))
