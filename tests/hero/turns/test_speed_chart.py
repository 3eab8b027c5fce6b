"""Who has a Phase when, and in what order."""

import pytest

from tests.hero.fights import CY, dcv_of, duel, phases, to_hit, until
from tierce_engine import Refusal


@pytest.mark.parametrize("spd", range(14))
def test_phases_are_spread_evenly_over_the_turn(spd):
    fight = until(duel(ana={"spd": spd}, bram={"spd": 12, "dex": 30}), 1, "Bram")
    own = min(spd, 12)
    even = [segment for segment in range(1, 13) if segment * own // 12 > (segment - 1) * own // 12]
    assert [segment for segment, name in phases(fight, 12 + own) if name == "Ana"] == ([7] if spd == 1 else even)


def test_the_view_lists_the_coming_segments_without_a_lost_phase():
    fight = until(duel(), 3, "Ana").type("bram: dodge")
    coming = [(turn.when, turn.who) for turn in fight.view().coming[:3]]
    assert coming == [("Segment 6", "Ana"), ("Segment 8", "Bram"), ("Segment 9", "Ana")]
    assert (fight.view().clock, fight.up, dcv_of(fight, "Bram")) == ("Turn 2, Segment 3", "Ana", 8)


def test_ties_go_by_int_then_pre_and_groups_stay_together():
    tied = {"dex": 14, "int": 13}
    fight = duel(CY | tied | {"name": "Rat", "count": 2}, CY | tied | {"name": "Imp", "count": 2, "pre": 11})
    assert [name for _, name in phases(fight, 6)] == ["Ana", "Imp 1", "Imp 2", "Bram", "Rat 1", "Rat 2"]


def test_limited_lightning_reflexes_confine_the_early_phase():
    fight = duel(bram={"lightning_reflexes": 5, "lightning_only": "hth"})
    with pytest.raises(Refusal, match="this early only for hth"):
        fight.type("move")
    assert fight.type("hold ana", "pass", "move").up == "Bram"
    assert to_hit(fight, "attack ana") == 10


def test_a_blocker_moves_just_ahead_of_the_attacker_and_nobody_else_moves():
    fight = until(duel(CY | {"dex": 20}), 8, "Bram").type("block", "attack bram; block @ 3")
    assert [name for _, name in phases(fight, 3)] == ["Cy", "Bram", "Ana"]


def test_a_chosen_speed_begins_with_the_next_turn():
    fight = until(duel(), 3, "Ana").type("speed 2")
    assert [segment for segment, name in phases(fight, 12) if name == "Ana"] == [3, 6, 9, 12, 6, 12]


def test_a_newcomer_slots_in_without_moving_the_turn():
    fight = until(duel(), 3, "Ana").type("add Dara spd=4 dex=15 side=watch")
    assert phases(fight, 3) == [(3, "Ana"), (3, "Dara"), (4, "Bram")]
