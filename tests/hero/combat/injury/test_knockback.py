"""Knockdown, and Knockback Resistance."""

from tests.hero.fights import duel


def test_knockdown_only_fells_and_resistance_keeps_him_up():
    fight = duel(knockdown=True).type("attack bram; none @ 9 9 1 3")
    assert (fight["Bram"].status.prone, "knocked back" in fight.log()) == (True, False)
    fight = duel(bram={"knockback_resistance": 12}, knockback=True).type("attack bram; none @ 9 9 1 3")
    assert not fight["Bram"].status.prone
