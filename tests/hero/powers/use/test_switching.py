"""Powers that are switched on, and what keeps them so."""

import pytest

from tests.hero.fights import CY, duel, lost, on_map, setup, until
from tierce_engine import Refusal

FIELD = {"name": "Field", "gives": {"rpd": 10, "red": 10}, "end": 3, "active_points": 30}
WINGS = {"name": "Wings", "gives": {"flight": 20}, "end": 2}


def having(*powers, **ana):
    return duel(CY, ana={"powers": list(powers), "rec": 0, **ana})


def is_on(fight, name="Field"):
    return name in fight["Ana"].status.powers_on


def test_a_field_defends_while_on_and_takes_no_time():
    fight = having(FIELD).type("switch field", "damage ana 20")
    assert (lost(fight, "Ana"), fight["Ana"].status.halves) == ((2, 0), 2)
    assert lost(fight.type("switch field", "damage ana 20"), "Ana") == (2 + 12, 0)


@pytest.mark.parametrize(("more", "spent"), [({}, 9), ({"end_once": True}, 3)])
def test_a_constant_power_is_paid_for_in_every_phase(more, spent):
    assert until(having(FIELD | more).type("switch field"), 6, "Ana")["Ana"].status.end == 30 - spent


def test_one_that_starts_on_is_paid_for_from_the_first_phase():
    fight = having(FIELD | {"on": True})
    assert (fight["Ana"].sheet.rpd, fight["Ana"].status.end) == (13, 27)


def test_one_that_starts_on_counts_against_damage_before_the_start():
    assert lost(setup(ana={"powers": [FIELD | {"on": True}]}).type("damage ana 20"), "Ana") == (2, 0)


def test_it_goes_off_when_its_end_cannot_be_paid():
    fight = until(having(FIELD, end=5).type("switch field"), 3, "Ana")
    assert (is_on(fight), fight["Ana"].status.end, lost(fight, "Ana")) == (False, 2, (0, 0))


@pytest.mark.parametrize(("duration", "stays"), [("constant", False), ("persistent", True)])
def test_a_constant_power_drops_at_the_end_of_the_segment_in_which_its_owner_is_stunned(duration, stays):
    fight = having(FIELD | {"on": True, "duration": duration}).type("pass", "injure ana 16")
    assert is_on(fight)
    assert is_on(fight.type("pass", "pass")) == stays


def test_part_power_costs_part_of_the_end():
    fight = having(FIELD | {"end": 4, "active_points": 40}).type("switch field points=20")
    assert (fight["Ana"].sheet.rpd, fight["Ana"].status.end) == (3 + 5, 28)


def test_an_always_on_power_cannot_be_switched_off():
    with pytest.raises(Refusal, match="Always On"):
        having(FIELD | {"always_on": True}).type("switch field")


def test_one_may_abort_to_a_defence_and_to_nothing_else():
    fight = until(having(FIELD, WINGS), 4, "Bram")
    with pytest.raises(Refusal, match="only switch on a defence"):
        fight.type("ana: switch wings")
    fight.type("ana: switch field")
    assert (is_on(fight), fight["Ana"].status.lost_at, fight.up) == (True, 12 + 6, "Bram")


@pytest.mark.parametrize("edition", [5, 6])
def test_each_level_of_density_increase(edition):
    heavy = {"name": "Heavy", "effect": "3 density increase", "end": 1}
    sheet = duel(ana={"powers": [heavy], "ed": 4}, edition=edition).type("switch heavy")["Ana"].sheet
    assert (sheet.str, sheet.pd, sheet.ed, sheet.knockback_resistance, sheet.stun) == (30, 8, 7, 6, 30)


@pytest.mark.parametrize(("effect", "condition"), [("invisibility", "invisible"), ("desolidification", "desolid")])
def test_a_power_can_give_a_condition(effect, condition):
    fight = having({"name": "Fade", "effect": effect, "end": 2}).type("switch fade")
    assert fight["Ana"].conditions == (condition,)
    assert fight.type("switch fade off")["Ana"].conditions == ()


def test_flight_is_paid_by_the_metre_and_switching_it_off_is_a_fall():
    fight = on_map("9e n, 2e s", ana={"powers": [WINGS], "rec": 0}).type("switch wings", "move up=4")
    assert fight["Ana"].status.end == 29
    assert "Ana falls 4 m" in fight.type("switch wings", "pass", "pass").log()


def test_a_reserve_pays_and_recovers_after_segment_12():
    fight = having(FIELD | {"uses_reserve": True}, end_reserve=20, reserve_rec=2).type("switch field")
    assert (fight["Ana"].status.end, fight["Ana"].status.reserve_used) == (30, 3)
    assert until(fight, 3, "Ana")["Ana"].status.reserve_used == 3 - 2 + 3


def test_a_continuing_charge_runs_out_and_is_gone():
    fight = having(FIELD | {"end": 0, "charges": 1, "charge_lasts": "4 segments"}).type("switch field")
    assert is_on(until(fight, 4, "Bram"))
    assert not is_on(until(fight, 6, "Ana"))
    with pytest.raises(Refusal, match="no Charges left"):
        fight.type("switch field")


@pytest.mark.parametrize(("rolled", "works"), [(11, True), (12, False)])
def test_a_skill_roll_is_at_minus_1_for_each_10_active_points(rolled, works):
    fight = having(FIELD | {"skill_roll": "Magic"}, skills={"Magic": 14}).type(f"switch field @ {rolled}")
    assert (fight.targets("activation"), is_on(fight), fight["Ana"].status.end) == ([11], works, 27)


def test_a_linked_power_comes_and_goes_with_the_other():
    fight = having(FIELD, WINGS | {"linked_to": "Field"}).type("switch field")
    assert is_on(fight, "Wings")
    assert not is_on(fight.type("end field"), "Wings")


def test_gives_must_name_a_number():
    with pytest.raises(Exception, match="Did you mean 'flight'"):
        having({"name": "Wings", "gives": {"flihgt": 20}})


def test_foes_learn_nothing_of_a_field():
    def seen(points):
        powers = [FIELD | {"gives": {"rpd": points}, "end": points, "name": f"Field{points}", "charges": points}]
        return duel(bram={"powers": powers}).type("pass", "switch field", *["pass"] * 4).seen_by("Ana")

    assert seen(2) == seen(5)
