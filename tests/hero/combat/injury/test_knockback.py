"""Knockdown, and Knockback Resistance."""

import pytest

from tests.hero.fights import TOUGH, duel
from tierce_engine import Refusal


def test_knockdown_only_fells_and_resistance_keeps_him_up():
    fight = duel(knockdown=True).type("attack bram; none @ 9 9 1 3")
    assert (fight["Bram"].status.prone, "knocked back" in fight.log()) == (True, False)
    fight = duel(bram={"knockback_resistance": 12}, knockback=True).type("attack bram; none @ 9 9 1 3")
    assert not fight["Bram"].status.prone


def test_someone_knocked_back_20_m_cannot_stand_up_and_punch():
    fight = duel(ana={"str": 60}, bram=TOUGH, knockback=True).type("attack bram unarmed; none @ 9 42/14 4 15/5")
    assert fight.scene.distance(fight["Ana"], fight["Bram"]) == 22
    with pytest.raises(Refusal, match="22 m away"):
        fight.type("stand", "attack ana")
