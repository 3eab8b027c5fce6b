"""Moving and standing up."""

import pytest

from tests.hero.fights import dcv_of, duel, to_hit
from tierce_engine import Refusal


def test_a_half_move_closes_a_distance():
    fight = duel().type("distance ana bram 8")
    with pytest.raises(Refusal, match="out of reach"):
        fight.type("attack bram")
    assert to_hit(fight.type("move bram"), "attack bram") == 12


def test_a_trip_fells_and_standing_takes_half_a_phase_or_a_breakfall():
    def tripped():
        return duel(bram={"skills": "Breakfall 12-"}).type("attack bram trip; none @ 9")

    assert dcv_of(tripped(), "Bram") == 3
    assert [tripped().type(line)["Bram"].status.halves for line in ("stand", "stand breakfall @ 12")] == [1, 2]
