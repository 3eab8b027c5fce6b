"""What wounds and being Prone do to rolls."""

import pytest

from tests.sagatafl.fights import ap, bout
from tierce_engine import Refusal


@pytest.mark.parametrize(("wounds", "toughness", "rd"), [(1, 0, 9), (2, 0, 9), (3, 0, 10), (5, 1, 9), (1, 2, 8)])
def test_wounds_less_toughness_raise_every_rd(wounds, toughness, rd):
    fight = bout({}, {"toughness": toughness}, fep=4).type(f"set bram wounds={wounds}", "collect trip-1 bram @ 1s 2s")
    fight.type("wait", "attack asa @ f-1", "wait", "wait")
    assert [fight.targets(kind)[-1] for kind in ("resist", "attack", "initiative")] == [rd] * 3


def test_prone_hampers_fighting_and_stops_moving_until_one_stands():
    fight = bout().type("set asa prone=yes", "feint bram @ 1s")
    with pytest.raises(Refusal, match="Prone"):
        fight.type("step")
    fight.type("stand", "feint bram @ 1s")
    assert (fight.targets("feint"), ap(fight, "Asa")) == ([10, 8], 60 - 3 * 8)
