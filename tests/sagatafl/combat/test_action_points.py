"""What actions cost."""

import pytest

from tests.sagatafl.fights import ap, bout, cost, duel, on_map
from tierce_engine import Refusal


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
    fight = on_map(asa={"weapons": ["Rapier", "Dagger"]}, edges={"doors": ["5e n"]})
    own = {action.name for action in fight.scene.rules.actions if action.when == "turn"}
    priced = {row.name for row in fight.view().actions if row.cost.endswith(" AP")}
    for line in ("open", "set asa prone=yes"):
        priced |= {row.name for row in fight.type(line).view().actions if row.cost}
    assert priced == own


def test_house_numbers_can_be_overridden():
    fight = bout(options={"rd": 7, "classes": {"Disarm": "d"}, "fumble_ap": 0}).type("disarm bram @ f-3")
    assert (fight.targets("attack"), ap(fight, "Asa")) == ([7], 48)


def test_a_modifier_on_all_rolls_leaves_costs_alone_and_one_on_costs_leaves_rolls():
    fight = bout().type("mod +1 gloom rolls=all", "mod x2 mud rolls=cost", "feint bram @ 1s")
    assert (fight.targets("feint"), ap(fight, "Asa")) == ([9], 44)


def test_a_cost_is_never_under_1_and_says_why():
    fight = bout().type("mod -20 haste on=asa rolls=cost")
    assert fight.preview("attack bram").cost == "1 AP (10, haste -20, least cost =1) of 60"
    assert ap(fight.type("attack bram @ f-1"), "Asa") == 59
