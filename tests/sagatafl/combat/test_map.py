"""On a map: reach, Steps before an action, flanks, footing, cover, dropped weapons and big figures."""

import pytest

from tests.sagatafl.fights import ap, notes, on_map, where
from tierce_engine import Refusal


@pytest.mark.parametrize(("action", "price"), [("attack", 10), ("feint", 8), ("disarm", 10), ("power-strike", 14)])
def test_an_action_steps_and_turns_by_itself_and_pays_for_the_steps(action, price):
    fight = on_map(Asa="3e n")
    assert fight.preview(f"{action} bram").cost == f"{price + 4} AP ({price} + 2 Steps at 2) of 60"
    fight.type(f"{action} bram @ f-1")
    assert (where(fight, "Asa"), ap(fight, "Asa")) == ("5e s", 60 - price - 4)


def test_a_collect_steps_too():
    fight = on_map(Asa="4e n", fep=4)
    assert fight.preview("collect trip-1 bram").cost == "4 FEP of 4, 10 AP (8 + 1 Step at 2) of 60"
    assert (where(fight.type("collect trip-1 bram @ 1s f-1"), "Asa"), ap(fight, "Asa")) == ("5e s", 50)


def test_turning_is_free():
    fight = on_map(Asa="5e n").type("attack bram @ f-1")
    assert (where(fight, "Asa"), ap(fight, "Asa")) == ("5e s", 50)
    assert (where(fight.type("move face=ne"), "Asa"), ap(fight, "Asa"), fight.up) == ("5e ne", 50, "Asa")
    assert (where(fight.type("wait face=nw"), "Asa"), fight.up) == ("5e nw", "Bram")


def test_steps_and_a_blow_that_cannot_both_be_paid_for_are_refused_with_the_whole_cost():
    with pytest.raises(Refusal, match=r"costs 14 AP \(10 \+ 2 Steps at 2\), and Asa has 13"):
        on_map(Asa="3e s").type("set asa ap=13", "attack bram")


def test_free_steps_go_first():
    fight = on_map(Asa="2e s", asa={"step_cost": -1})
    assert fight.preview("attack bram").cost == "11 AP (10 + 2 free Steps + 1 Step at 1) of 60"
    assert ap(fight.type("attack bram @ f-1", "step 5f"), "Asa") == 48


def test_the_prone_strike_but_do_not_step():
    assert on_map().type("set asa prone=yes", "attack bram @ f-1").targets("attack") == [10]
    for line in ("attack bram", "step 3e", "move 3e", "walk bram", "move bram"):
        with pytest.raises(Refusal, match="Prone, and must stand"):
            on_map(Asa="4e s").type("set asa prone=yes", line)


def test_confuse_doubles_the_blow_and_not_its_steps():
    fight = on_map(Bram="6e n").type("wait", "set bram fep.asa=3 ap=70", "collect confuse-1 asa @ 1s", "wait")
    assert ap(fight.type("attack bram to=5f @ f-1"), "Asa") == 60 - 20 - 2


def test_a_wall_between_two_hexes_is_walked_round():
    fight = on_map(edges={"walls": ["5e s"]})
    with pytest.raises(Refusal, match="out of reach from 5e"):
        fight.type("attack bram to=5e")
    assert ap(fight.type("attack bram @ f-1"), "Asa") == 48


@pytest.mark.parametrize(("hex", "rd"), [("5e", 8), ("5f", 8), ("5d", 8), ("6f", 9), ("6d", 9), ("7e", 10)])
def test_the_side_is_a_flank_and_the_back_is_behind(hex, rd):
    assert on_map(Asa=f"{hex} n").type("attack bram; block @ 1s 1s").targets("defence") == [rd]


@pytest.mark.parametrize(("hex", "word", "rd"), [("5e", "behind", 10), ("7e", "flank", 9), ("7e", "front", 8)])
def test_a_declared_angle_overrides_the_map(hex, word, rd):
    assert on_map(Asa=f"{hex} n").type(f"attack bram {word}; block @ 1s 1s").targets("defence") == [rd]


def test_a_player_is_shown_the_angle_and_better_odds_from_behind():
    fight = on_map()
    front, back = (fight.preview(line, "Asa") for line in ("attack bram", "attack bram to=7e"))
    assert "Bram is attacked from behind" in back.notes
    assert back.cost == "16 AP (10 + 3 Steps at 2) of 60"
    assert back.odds[0].percent > front.odds[0].percent


@pytest.mark.parametrize(("options", "rd"), [({}, 9), ({"footing_rd": 0}, 8)])
def test_bad_footing_hinders_whoever_stands_on_it(options, rd):
    fight = on_map(ground={"5e": "~"}, options=options).type("attack bram; block @ 1s 1s", "feint bram @ 1s")
    assert (fight.targets("attack"), fight.targets("feint"), fight.targets("defence")) == ([rd], [rd], [8])
    assert on_map(ground={"6e": "w"}, options=options).type("attack bram; block @ 1s 1s").targets("defence") == [rd]


@pytest.mark.parametrize(("options", "rd"), [({}, 9), ({"cover_rd": {"light": 3}}, 11)])
def test_cover_hinders_a_blow_but_not_a_feint(options, rd):
    fight = on_map(ground={"6e": "%"}, options=options).type("attack bram @ f-1", "feint bram @ 1s")
    assert (fight.targets("attack"), fight.targets("feint")) == ([rd], [8])


def disarmed_and_moved_to(hex):
    return on_map().type("disarm bram @ 3s 1s", f"place bram {hex}", "wait round")


def test_a_dropped_weapon_stays_in_its_hex_and_draw_steps_to_it():
    fight = disarmed_and_moved_to("9e")
    assert "broadsword in 6e" in [note.lower() for note in notes(fight, "Bram")]
    fight.type("draw")
    assert (where(fight, "Bram"), ap(fight, "Bram"), fight["Bram"].status.dropped) == ("7e n", 20 - 6 - 4, {})


def test_a_weapon_that_is_too_far_off_cannot_be_picked_up():
    with pytest.raises(Refusal, match="lies in 6e, out of Bram's reach"):
        disarmed_and_moved_to("12l").type("set bram ap=8", "draw")


def test_a_weapon_put_in_hand_by_an_edit_is_no_longer_on_the_ground():
    assert disarmed_and_moved_to("9e").type("set bram held=broadsword")["Bram"].status.dropped == {}


def test_a_big_figure_is_struck_anywhere_but_strikes_from_its_head():
    fight = on_map(bram={"hexes": 3}, Asa="9e n").type("attack bram; block @ 1s 1s")
    assert (where(fight, "Asa"), ap(fight, "Asa"), fight.targets("defence")) == ("9e n", 50, [10])
    assert [one.hexes for one in fight.view("Asa").map.figures if one.name == "Bram"] == [("6e", "7e", "8e")]
    assert fight.type("wait").preview("attack asa").cost == "14 AP (10 + 2 Steps at 2) of 14"


def test_a_players_odds_do_not_show_a_big_foes_ap():
    previews = [on_map(bram={"hexes": 2}).type(f"set bram ap={n}").preview("attack bram", "Asa") for n in (0, 20)]
    assert previews[0] == previews[1]
    assert "No defence is expected" not in previews[0].notes
