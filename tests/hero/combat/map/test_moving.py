"""Half Moves, Full Moves and Flight on a map. Ana runs 12 m, so a Half Move is three hexes."""

import pytest

from tests.hero.fights import BOW, CY, MISS, TOUGH, dcv_of, hex_of, last_dice, on_map, to_hit, until, where, with_rows
from tierce_engine import Refusal

FLIER = {"flight": 20}


def altitude(fight, name):
    return fight.scene.space.map.height_of(fight[name])


@pytest.mark.parametrize("edition", [5, 6])
def test_a_move_is_half_or_full_by_its_length(edition):
    half = on_map("14e, 1a", edition=edition).type("move 11e")
    assert (half.up, half["Ana"].status.halves, half["Ana"].status.end) == ("Ana", 1, 29)
    assert on_map("14e, 1a", edition=edition).type("move 10e").up == "Bram"
    with pytest.raises(Refusal, match="14 m to 7e, and Ana has 12"):
        on_map("14e, 1a", edition=edition).type("move 7e")
    with pytest.raises(Refusal, match="8 m to 7e, and Ana has 6"):
        half.type("move 7e")


def test_an_odd_metre_pays_for_a_hex():
    assert on_map("14e, 1a", ana={"running": 14}).type("move 10e")["Ana"].status.halves == 1


@pytest.mark.parametrize(
    ("line", "hex"),
    [("move bram", "11e"), ("move to=bram", "11e"), ("move bram full", "8e"), ("move bram metres=4", "12e")],
)
def test_a_move_toward_someone_is_a_half_move_unless_it_says_more(line, hex):
    assert hex_of(on_map("14e, 1e").type(line), "Ana") == hex


def test_a_move_away_goes_as_far_as_it_can():
    fight = on_map("8e, 7e").type("move bram away")
    assert fight.scene.distance(fight["Ana"], fight["Bram"]) == 8


def test_turning_is_free_and_going_nowhere_is_refused():
    fight = on_map("8e n, 7e").type("move face=s")
    assert fight["Ana"].status.halves == 2
    for line, reason in (("move", "Say where"), ("move bram", "no closer")):
        with pytest.raises(Refusal, match=reason):
            fight.type(line)


def test_bad_footing_costs_double():
    assert on_map("14e, 1a", terrain=with_rows(r13="~")).preview("move 11e").cost == "Full Phase, 8 m, 1 END"


def test_a_noncombat_move_goes_twice_as_far_at_half_dcv_and_no_ocv():
    fight = on_map("14e, 1e").type("move 2e noncombat")
    assert (hex_of(fight, "Ana"), dcv_of(fight, "Ana")) == ("2e", 3)
    assert to_hit(on_map("8e, 1e").type("move 2e noncombat"), "attack bram") == 11 + 0 - 5


def test_an_attack_makes_a_half_move_only_if_it_must():
    fight = on_map("9e, 5e").type("attack bram" + MISS)
    assert (hex_of(fight, "Ana"), fight["Ana"].status.end) == ("6e", 30 - 1 - 1)
    assert hex_of(on_map("6e, 5e").type("attack bram" + MISS), "Ana") == "6e"


@pytest.mark.parametrize(
    ("places", "lines", "reason"),
    [
        ("10e, 5e", ["attack bram"], "8 m to reach Bram, and Ana has 6"),
        ("9e, 5e", ["move 8e", "attack bram"], "too little of the Phase"),
        ("7e, 5e", ["attack bram times=2"], "too little of the Phase"),
        ("7e, 5e", ["set ana prone=yes", "attack bram"], "prone"),
        ("7e, 5e", ["feint bram"], "4 m away, out of reach"),
    ],
)
def test_what_is_out_of_reach_is_refused(places, lines, reason):
    with pytest.raises(Refusal, match=reason):
        on_map(places).type(*lines)


def test_a_forced_attack_is_made_from_where_the_attacker_stands():
    assert hex_of(on_map("14e, 1e").type("force attack bram" + MISS), "Ana") == "14e"


def test_the_half_move_of_an_attack_loses_a_feint_in_the_preview_too():
    fight = on_map("6e, 5e").type("feint bram @ 5 17", "pass", "move 3e", "pass")
    assert "Loses Feint +1" in fight.preview("attack bram").notes
    assert (fight.preview("attack bram").rolls[0].target, to_hit(fight, "attack bram")) == ("12", 12)


def test_a_holder_stays_with_his_victim_or_drags_him():
    def holding():
        return until(on_map("6e, 5e").type("attack bram grab; none @ 5"), 3, "Ana")

    with pytest.raises(Refusal, match="Type release"):
        holding().type("move 9e")
    assert holding().type("move 5f")["Bram"].status.grabbed_by
    assert hex_of(holding().type("force move 9e"), "Bram") == "8e"
    assert not holding().type("place bram 1a", "pass")["Bram"].status.grabbed_by


def test_a_metre_of_climb_costs_two_and_a_metre_of_dive_a_half():
    fight = on_map("14e, 1a", ana=FLIER)
    assert fight.preview("move 13e up=4").cost == "Half Phase, 10 m, 1 END"
    with pytest.raises(Refusal, match=r"22 m of Flight.*has 20"):
        fight.type("move 13e up=10")
    assert altitude(fight.type("move up=10"), "Ana") == 10
    assert until(fight, 3, "Ana").preview("move up=0").cost == "Half Phase, 5 m, 1 END"
    with pytest.raises(Refusal, match="no Flight"):
        on_map("14e, 1a").type("move up=2")


def test_only_a_flier_crosses_a_pit_and_she_hovers_over_it():
    pit = with_rows(r12="x")
    with pytest.raises(Refusal, match="no way"):
        on_map("13e, 1a", terrain=pit).type("move 11e")
    assert hex_of(on_map("13e, 1a", terrain=pit, ana={"flight": 8}).type("move 11e fly"), "Ana") == "11e"
    assert altitude(on_map("13e, 1a", terrain=pit, ana=FLIER).type("move 12e"), "Ana") == 2


def test_a_flier_comes_down_to_strike_and_is_out_of_reach_above():
    fight = on_map("7e, 5e", ana=FLIER).type("place ana up=10", "attack bram" + MISS)
    assert (hex_of(fight, "Ana"), altitude(fight, "Ana")) == ("6e", 2)
    with pytest.raises(Refusal, match="out of reach"):
        fight.type("place ana up=4", "attack ana")


def test_a_stunned_flier_falls_at_the_end_of_the_segment():
    fight = on_map("7e, 1e", ana=FLIER | TOUGH).type("move up=10", "set ana stunned=yes")
    assert altitude(fight, "Ana") == 10
    fight.type("pass @ 18/5")
    assert (altitude(fight, "Ana"), last_dice(fight, "landing"), fight["Ana"].status.prone) == (0, "5d6 normal", True)


def holding_bram(places, **bram):
    """Ana is up in Segment 6, and Bram has held since Segment 4."""
    return until(on_map(places, bram=bram), 4, "Bram").type("hold")


def test_a_holder_is_asked_once_when_a_mover_comes_into_reach():
    assert holding_bram("9e, 6a").type("move 3e").question is None
    fight = holding_bram("9e, 6f").type("move 3e via=5e")
    assert (hex_of(fight, "Ana"), "cut in" in fight.question.prompt) == ("7e", True)
    assert (hex_of(fight.type("on"), "Ana"), fight.question) == ("3e", None)


def test_a_holder_with_a_bow_is_asked_once_when_he_has_a_line():
    fight = holding_bram("9e, 6a", weapons=[BOW]).type("move 3e")
    assert hex_of(fight, "Ana") == "8e"
    assert hex_of(fight.type("on"), "Ana") == "3e"


def test_a_holder_who_is_attacked_is_asked_only_for_his_defence():
    assert "Defend" in holding_bram("9e, 6e").type("attack bram").question.prompt


def test_a_move_goes_on_after_a_holder_has_cut_in_and_missed():
    fight = holding_bram("9e, 6f").type("move 3e via=5e", "bram: attack ana; none @ 3 18 18")
    assert (hex_of(fight, "Ana"), fight["Ana"].status.moved, where(fight)) == ("3e", 12, (8, "Bram"))


def test_a_move_that_a_holder_stops_still_takes_its_time():
    fight = holding_bram("9e, 6f").type("move 3e via=5e", "bram: attack ana trip; none @ 3 18 5")
    assert (hex_of(fight, "Ana"), fight.up, fight["Ana"].status.halves) == ("7e", "Ana", 1)


def test_a_big_figure_is_reached_at_its_nearest_hex():
    fight = on_map("9e, 5e n, 1a", CY, bram={"hexes": 3})
    assert hex_of(fight.type("attack bram" + MISS), "Ana") == "8e"
