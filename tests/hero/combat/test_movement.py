"""Moving and standing up."""

import pytest

from tests.hero.fights import BOW, CY, dcv_of, duel, to_hit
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


@pytest.mark.parametrize("line", ["move bram", "attack bram move-through; none @ 18"])
def test_closing_with_a_foe_takes_on_his_distances(line):
    fight = duel(CY).type("distance ana bram 8", "distance ana cy 8", "distance bram cy 4", line)
    assert fight.scene.distance(fight["Ana"], fight["Cy"]) == 4


def test_a_dive_lengthens_only_a_distance_that_is_set():
    def after_dive(*lines):
        fight = duel(ana={"weapons": [BOW]}).type(*lines, "attack bram; dive @ 5")
        return fight.scene.distance(fight["Ana"], fight["Bram"])

    assert (after_dive("distance ana bram 10"), after_dive()) == (12, None)
