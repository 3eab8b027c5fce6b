"""Steps, Move Actions, fatigue and Tactical Strikes."""

import pytest

from tests.sagatafl.fights import ap, bout, last, numbers
from tierce_engine import Refusal


def apart(fight):
    return fight.scene.distance("asa", "bram")


def test_a_bare_move_only_costs_its_time():
    fight = bout().type("step", "walk")
    assert (ap(fight, "Asa"), apart(fight), fight.question) == (54, None, None)


def test_steps_change_the_distance_and_invite_no_strike():
    fight = bout().type("step bram away 2")
    assert (ap(fight, "Asa"), apart(fight), fight.question) == (56, 3, None)
    for action in ("attack", "feint", "disarm"):
        with pytest.raises(Refusal, match="out of reach by 2 hexes"):
            fight.type(f"{action} bram")
    fight.type("step toward bram", "step bram", "feint bram @ 1s")
    assert apart(fight) == 1


def test_steps_must_all_be_paid_for():
    with pytest.raises(Refusal, match=r"costs 6 AP \(3 at 2\), and Asa has 5"):
        bout().type("set asa ap=5", "step 3")


@pytest.mark.parametrize(("line", "left", "cfp"), [("walk bram", 7, 12), ("walk bram 2", 8, 12), ("run bram", 4, 11)])
def test_moves_cover_ground(line, left, cfp):
    fight = bout().type("distance asa bram 10", line)
    assert (apart(fight), numbers(fight, "Asa")["cfp"], ap(fight, "Asa")) == (left, cfp, 56)


def test_a_walk_has_a_limit():
    with pytest.raises(Refusal, match="at most 3 hexes"):
        bout().type("walk away 4")


def test_later_moves_in_a_round_tire_more_and_there_is_no_fifth():
    fight = bout()
    assert [numbers(fight.type("run"), "Asa")["cfp"] for _ in range(4)] == [11, 10, 8, 4]
    with pytest.raises(Refusal, match="4 Move Actions"):
        fight.type("walk")
    assert numbers(fight.type("wait", "wait @ 3s 1s", "run"), "Asa")["cfp"] == 3


def test_fatigue_that_cannot_be_paid_bars_the_move():
    with pytest.raises(Refusal, match="costs 2 CFP, and Asa has 1"):
        bout().type("set asa cfp=1", "charge bram")


def test_a_charge_closes_three_hexes_and_attacks():
    with pytest.raises(Refusal, match="out of reach by 1 hex"):
        bout().type("distance asa bram 5", "charge bram")
    fight = bout().type("distance asa bram 4", "charge bram; none @ 2s 10")
    assert (apart(fight), ap(fight, "Asa"), numbers(fight, "Asa")["cfp"], numbers(fight, "Bram")["wounds"]) == (
        1,
        48,
        10,
        3,
    )


@pytest.mark.parametrize(("balance", "distance"), [("1s", 2), ("f-1", 8)])
def test_bad_footing_may_end_a_run_on_the_ground(balance, distance):
    fight = bout().type("distance asa bram 8", f"run bram rough @ {balance}")
    assert (apart(fight), fight["Asa"].status.prone) == (distance, distance == 8)


@pytest.mark.parametrize(("answer", "paid", "die"), [("strike", 8, "1d8"), ("bash", 10, "1d4")])
def test_walking_out_of_reach_invites_a_tactical_strike(answer, paid, die):
    fight = bout().type(f"walk bram away; {answer}; dodge @ 2s 1s 3")
    assert (fight.rolls[-1]["dice"], numbers(fight, "Asa")["wounds"]) == (die, 1)
    assert (ap(fight, "Bram"), ap(fight, "Asa"), apart(fight)) == (20 - paid, 60 - 4 - 6, 4)


def test_a_tactical_strike_that_fells_stops_the_move():
    fight = bout().type("run bram away; strike; none @ 3s 13")
    assert (fight["Asa"].status.state, apart(fight)) == ("out", None)


def test_a_foe_without_the_ap_cannot_strike():
    fight = bout().type("set bram ap=7", "walk bram away")
    assert (fight.question, last(fight)) == (None, "Asa walks away from Bram: 4 hexes apart.")


def test_only_engaged_foes_strike_at_one_who_runs_from_everyone():
    fight = bout({}, {}, {"name": "Cato", "stock": "guard"}).type("feint cato @ 1s", "run away")
    assert fight.question.who == "Cato"
    fight.type("none")
    assert (fight.question, apart(fight), fight.scene.distance("asa", "cato")) == (None, 7, 7)


def test_making_for_a_distant_foe_leaves_the_near_one():
    fight = bout({}, {}, {"name": "Cato"}).type("distance asa cato 4", "wait", "feint asa @ 1s")
    assert "Bram may make a Tactical Strike" in fight.preview("charge cato").notes
    fight.type("charge cato; none @ f-1")
    assert (apart(fight), fight.scene.distance("asa", "cato")) == (2, 1)


def test_a_tactical_strike_question_prices_each_answer():
    assert bout().type("walk bram away").question.prompt.endswith("Of 20 AP, spend 8 to strike or 10 to bash?")


def test_the_remedy_for_a_foe_out_of_reach_works_as_typed():
    fight = bout().type("distance asa bram 2")
    with pytest.raises(Refusal, match="Close in first: step Bram,"):
        fight.type("attack bram")
    assert fight.type("step Bram", "attack bram @ f-1").targets("attack") == [8]


def test_a_steps_price_names_its_modifiers():
    assert bout().type("mod +1 mud on=asa rolls=cost").preview("step").cost == "3 AP (2, mud +1) of 60"


@pytest.mark.parametrize("line", ["walk bram", "step bram 3", "charge bram @ f-1"])
def test_whoever_closes_from_afar_takes_on_the_foes_distances(line):
    fight = bout({}, {}, {"name": "Cato"}).type("distance asa bram 4", "distance asa cato 9", "distance bram cato 2")
    assert fight.type(line).scene.distance("asa", "cato") == 2


def test_with_no_map_move_is_not_offered_and_says_what_to_type():
    fight = bout()
    assert "move" not in [row.name for row in fight.view().actions]
    with pytest.raises(Refusal, match=r"needs a map.*step, walk or run"):
        fight.type("move bram")


@pytest.mark.parametrize(("listed", "paid"), [(1, 4), (0, 3), (-2, 1)])
def test_high_fleetness_gives_free_steps_and_then_steps_at_one_ap(listed, paid):
    assert ap(bout({"step_cost": listed}).type("step", "step 3"), "Asa") == 60 - paid


def test_free_steps_come_back_each_round_and_need_no_ap():
    fight = bout({"step_cost": 0}).type("step", "wait", "wait @ 3s 1s")
    assert fight.preview("step 2").cost == "1 AP (1 free + 1 at 1) of 16"
    assert fight.type("set asa ap=8", "feint bram @ 1s", "wait").up == "Asa"
