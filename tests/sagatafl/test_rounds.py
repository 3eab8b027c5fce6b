"""Initiative, the AP count, costs, Fumbles and Feint Points."""

import pytest

from tests.sagatafl.arena import ASA, ap, bout, cost, duel, fep, last, notes, numbers
from tierce_engine import Refusal

ALLY = ASA | {"name": "Dagny", "team": "crows"}


@pytest.mark.parametrize(
    ("result", "granted"),
    [
        ("2s", (12, 12, 12)),
        ("f-1", (8, 8, 8)),
        ("f-2", (6, 6, 7)),
        ("f-3", (4, 5, 6)),
        ("f-4", (2, 3, 5)),
        ("f-5", (0, 1, 3)),
        ("f-6", (0, 0, 1)),
    ],
)
def test_the_initiative_table(result, granted):
    for level, points in enumerate(granted):
        assert ap(duel({}, {"warrior_reflexes": level}).type(f"start @ 3s {result}"), "Bram") == points


def test_surprise_is_rd_12_for_one_round():
    fight = duel({}, {"surprised": True}).type("start @ 3s 1s", "wait", "wait")
    assert fight.targets("initiative") == [8, 12, 8, 8]


def test_ties_go_to_the_higher_reflexes():
    assert duel({"reflexes": 2}).type("start @ 1s 1s").up == "Bram"


def test_the_bank_has_a_capacity_and_never_builds_up():
    fight = duel().type("start @ 3s 1s", "wait", "wait @ 1s 1s", "wait", "wait @ 1s 1s")
    assert (ap(fight, "Asa"), ap(fight, "Bram")) == (14, 13)


def test_a_waiter_is_asked_again_after_an_action_unless_waiting_out_the_round():
    assert duel().type("start @ 3s 1s", "wait", "step").up == "Asa"
    fight = duel().type("start @ 3s 1s", "wait round", "step")
    assert fight.up == "Bram"
    assert fight.type("wait @ 3s 1s").up == "Asa"


def test_a_waiter_with_most_ap_may_cut_in_but_nobody_else():
    fight = duel().type("start @ 3s 1s")
    with pytest.raises(Refusal, match="not Bram's turn"):
        fight.type("bram: step")
    fight.type("wait round", "asa: attack bram; block @ 1s 1s")
    assert (ap(fight, "Asa"), ap(fight, "Bram"), fight.up) == (3, 5, "Bram")


def test_a_turn_too_poor_for_a_step_plays_itself_in_silence():
    fight = duel().type("start @ 1s f-6", "attack bram @ f-1 3s 1s")
    assert fight.view().round == 2
    assert "wait" not in fight.log()


def test_an_action_cheaper_than_a_step_keeps_the_turn():
    fight = duel({"speed": {"feint": 9}}).type("start @ 1s f-6", "attack bram @ f-1")
    assert (fight.view().round, fight.up, ap(fight, "Asa")) == (1, "Asa", 1)


def test_an_untrained_fighter_affords_an_attack_or_a_defence():
    fight = duel().type("start @ 3s 1s", "attack bram; block @ 1s 1s")
    with pytest.raises(Refusal, match="costs 10 AP, and Bram has 5"):
        fight.type("attack asa")


@pytest.mark.parametrize(
    ("weapon", "costs"),
    [("rapier", [10, 12, 12, 14, 12, 10]), ("staff", [8, 10, 14, 14, 12, 10]), ("punch", [6, 12, 12, 14, 14, 10])],
)
def test_action_classes_depend_on_the_weapon(weapon, costs):
    fight = bout({"weapon": weapon})
    actions = ("attack", "critical-strike", "precise-strike", "power-strike", "charge", "disarm")
    assert [cost(fight, action) for action in actions] == [f"{n} AP" for n in costs]


@pytest.mark.parametrize(
    ("action", "row"),
    [
        ("draw", [6, 5, 4, 3, 3, 2, 2, 1, 1, 1]),
        ("feint", [8, 7, 6, 5, 4, 4, 3, 2, 2, 1]),
        ("attack", [10, 9, 8, 7, 6, 5, 4, 3, 3, 2]),
        ("charge", [12, 11, 10, 9, 8, 6, 5, 4, 4, 3]),
        ("power-strike", [14, 13, 12, 11, 9, 8, 7, 5, 5, 4]),
        ("walk", [4, 4, 4, 3, 3, 3, 3, 3, 3, 2]),
        ("run", [4, 3, 3, 2, 2, 2, 2, 2, 2, 1]),
    ],
)
def test_the_speed_factor_table(action, row):
    fight = bout({"weapons": ["Rapier", "Dagger"]})
    assert [cost(fight.type(f"set asa speed.{action}={sf}"), action) for sf in range(10)] == [f"{n} AP" for n in row]


def test_every_action_of_the_ruleset_shows_its_cost():
    fight = bout({"weapons": ["Rapier", "Dagger"]})
    own = {action.name for action in fight.scene.rules.actions if action.when == "turn"}
    priced = {row.name for row in fight.view().actions if row.cost.endswith(" AP")}
    assert priced | {row.name for row in fight.type("set asa prone=yes").view().actions if row.cost} == own


def test_house_numbers_can_be_overridden():
    fight = bout(options={"rd": 7, "classes": {"Disarm": "d"}, "fumble_ap": 0}).type("disarm bram @ f-3")
    assert (fight.targets("attack"), ap(fight, "Asa")) == ([7], 48)


def test_a_modifier_on_all_rolls_leaves_costs_alone_and_one_on_costs_leaves_rolls():
    fight = bout().type("mod +1 gloom rolls=all", "mod x2 mud rolls=cost", "feint bram @ 1s")
    assert (fight.targets("feint"), ap(fight, "Asa")) == ([9], 44)


def test_the_rd_never_falls_under_2_nor_a_pool_under_one_die():
    fight = bout().type("mod -9 easy until=use", "feint bram", "mod +30 hard", "feint bram")
    assert [(roll["target"], roll["dice"]) for roll in fight.rolls[2:]] == [(2, "7d12"), (12, "1d12")]


def test_a_specialisation_adds_a_die():
    fight = bout().type("attack bram edge; block edge @ 1s 1s")
    assert [roll["dice"] for roll in fight.rolls[2:]] == ["7d12", "5d12"]


@pytest.mark.parametrize(("action", "paid"), [("attack", 10), ("feint", 8), ("disarm", 10)])
@pytest.mark.parametrize(("result", "lost"), [("f-1", 0), ("f-2", 2), ("f-5", 5), ("f-6", 6)])
def test_a_fumble_costs_ap_and_the_worst_leaves_one_prone(action, paid, result, lost):
    fight = bout(fep=2).type(f"{action} bram @ {result}")
    assert (ap(fight, "Asa"), fight["Asa"].status.prone, fep(fight)) == (60 - paid - lost, result == "f-6", 2)


def test_a_fumbled_defence_costs_ap_but_a_strikes_second_roll_is_safe():
    fight = bout().type("power-strike bram; block @ 1s f-3 [1,1,1,1] 1")
    assert (ap(fight, "Bram"), ap(fight, "Asa")) == (20 - 6 - 3, 60 - 14)


@pytest.mark.parametrize(
    ("typed", "total"), [("3", 3), ("3S", 3), ("F-2", -2), ("f2", -2), ("F–3", -3), ("0s", -1), ("fail", -1)]
)
def test_results_are_read_as_people_type_them(typed, total):
    assert bout().type(f"feint bram @ {typed}").rolls[-1]["total"] == total


@pytest.mark.parametrize(
    ("typed", "cause"), [("8s", "at most 7S"), ("f-7", "worst result"), ("[8,8]", "7 faces"), ("crit", "Successes")]
)
def test_an_impossible_result_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        bout().type(f"feint bram @ {typed}")


def test_a_low_rd_rules_out_the_worst_fumbles():
    with pytest.raises(Refusal, match="at RD 6 is F-5"):
        bout(fep=7).type("collect humiliate-2 bram @ f-6")


def test_a_bare_ok_is_enough_to_collect_but_not_to_count_points():
    assert "confused" in notes(bout(fep=3).type("collect confuse-1 bram @ ok"), "Bram")
    assert bout().type("feint bram @ ok").question.roll.dice == "7d12"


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
def test_others_keep_their_own_tallies(stranger):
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


def test_a_late_arrival_rolls_initiative_and_the_turn_stays_put():
    fight = bout().type("add guard @ 2s")
    assert (numbers(fight, "Guard")["ap"], fight.up) == (12, "Asa")
    assert "Initiative for Guard" in last(fight)


def test_a_cost_is_never_under_1_and_says_why():
    fight = bout().type("mod -20 haste on=asa rolls=cost")
    assert fight.preview("attack bram").cost == "1 AP (10, haste -20, least cost =1) of 60"
    assert ap(fight.type("attack bram @ f-1"), "Asa") == 59


def test_an_armed_fighter_keeps_the_turn_for_a_punch_cheaper_than_a_step():
    assert bout({}, {"speed": {"punch": 7}}).type("set bram ap=1", "wait").up == "Bram"


def test_nobody_cuts_in_at_an_open_question():
    with pytest.raises(Refusal):
        bout().type("wait", "attack asa @ 1s", "asa: step")
