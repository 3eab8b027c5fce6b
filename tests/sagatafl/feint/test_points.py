"""Earning, pooling and losing Feint Points."""

import pytest

from tests.sagatafl.fights import ASA, bout, duel, fep, notes
from tierce_engine import Refusal

ALLY = ASA | {"name": "Dagny", "team": "crows"}


@pytest.mark.parametrize(
    ("scored", "points"), [("f-1", 0), ("1s", 1), ("3s", 1), ("4s", 2), ("9s", 2), ("10s", 3), ("12s", 3)]
)
def test_successes_earn_feint_points(scored, points):
    assert fep(bout({"feint": 12}).type(f"feint bram @ {scored}")) == points


def pooled(ally=ALLY):
    fight = bout({"team": "Crows"}, {}, ally, fep=2).type("set dagny ap=70", "wait")
    return fight.type("feint bram @ 4s")


def test_a_team_spends_from_one_pool():
    fight = pooled()
    assert (notes(fight, "Asa"), notes(fight, "Dagny")) == (("team 4 FEP on Bram",),) * 2
    fight.type("collect confuse-1 bram @ 1s")
    assert (fep(fight, "Asa"), fep(fight, "Dagny")) == (1, 1)


@pytest.mark.parametrize("stranger", [{"team": ""}, {"team": "owls"}, {"side": "others"}])
def test_others_keep_their_own_points(stranger):
    fight = pooled(ALLY | stranger)
    assert (fep(fight, "Asa"), fep(fight, "Dagny")) == (2, 2)


@pytest.mark.parametrize("loss", ["injure asa 12", "remove asa"])
def test_the_pool_outlasts_a_member(loss):
    assert fep(pooled().type(loss), "Dagny") == 4


@pytest.mark.parametrize("loss", ["injure bram 12", "remove bram"])
def test_points_go_with_their_target(loss):
    assert fep(pooled().type(loss), "Dagny") == 0


def test_the_game_master_sets_points_by_name_or_for_the_present_foe():
    fight = bout({}, {}, {"name": "Cato"}).type("feint cato @ 1s", "set asa fep=4", "set asa fep.Br=2")
    assert sorted(notes(fight, "Asa")) == ["2 FEP on Bram", "4 FEP on Cato"]
    with pytest.raises(Refusal, match="is called 'dora'"):
        fight.type("set asa fep.dora=1")


def test_an_encounter_file_can_begin_with_points_and_wounds():
    fight = duel({"status": {"fep": {"Bram": 3}}}, {}, {"name": "Cato", "status": {"wounds": 6}}).type("start")
    assert (fep(fight), fight["Cato"].status.state) == (3, "out")
