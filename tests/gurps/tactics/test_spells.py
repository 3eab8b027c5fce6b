"""Tactics and advice for a caster."""

import pytest

from tests.gurps.fights import fighter
from tests.gurps.magic.casters import against_orc, injury, labels, spent
from tierce_gurps import RULESET
from tierce_table.testing import Fight


def chosen(fight):
    return RULESET.tactics[0].act(fight.scene, fight["Wiz"])


def test_a_caster_heals_a_friend_at_half_hp_before_anything_else():
    fight = against_orc({"Fireball": 15, "Shield": 15, "Minor Healing": 15, "Major Healing": 15}, fighter("Ana"))
    assert chosen(fight).values["spell"] == "Shield"
    values = chosen(fight.type("set ana hp=3")).values
    assert (values["spell"], values["subjects"], values["energy"]) == ("Major Healing", [fight["Ana"].id], 4)


def test_a_wizard_builds_a_missile_for_a_far_foe_and_throws_it():
    fight = against_orc({"Fireball": 15}, yards=7).type("cast fireball energy=2 @ 9", "pass")
    assert chosen(fight).values == {"energy": 2}
    throw = chosen(fight.type("cast energy=2", "pass"))
    assert (throw.action, throw.values["weapon"]) == ("attack", "Fireball")


def test_a_caster_goes_on_with_a_slow_spell():
    assert chosen(against_orc({"Sleep": 15}).type("cast sleep orc", "pass")).action == "cast"


def test_a_caster_does_not_tire_himself_to_attack():
    assert chosen(against_orc({"Fireball": 14}, yards=3).type("set wiz fp=10")).action != "cast"


def test_a_tactic_does_not_go_by_a_foes_resistance():
    spells = {"Stun": 16, "Fireball": 14}
    tough = {"ht": 20, "traits": ["Magic Resistance 9"]}
    assert chosen(against_orc(spells, orc=tough)).values == chosen(against_orc(spells)).values


def test_every_caster_in_the_barrow_casts_in_the_first_rounds():
    fight = Fight(RULESET.samples()["gurps-barrow"]).type("auto all", "start", "go", "go")
    assert len({roll["by"] for roll in fight.rolls if roll["kind"] == "cast"}) == 3


def test_the_advisor_ranks_spells_with_the_rest_and_its_lines_can_be_typed():
    fight = against_orc({"Stun": 16, "Fireball": 15, "Sleep": 15, "Shield": 15, "Flame Jet": 15}, yards=2)
    advice = RULESET.advise(fight.scene, fight["Wiz"], fight["Orc"])
    spells = {one.label: one for one in advice.suggestions if one.typed.startswith("cast")}
    assert set(spells) == {"Stun, twice", "Fireball, then attack", "Flame Jet, twice"}
    once = fight.preview("cast stun orc").odds[0].percent / 100
    assert float(spells["Stun, twice"].chance) == pytest.approx(1 - (1 - once) ** 2)
    chances = [one.chance for one in advice.suggestions]
    assert chances == sorted(chances, reverse=True)
    line = spells["Flame Jet, twice"].typed.replace(str(fight["Orc"]), "orc")
    assert (injury(fight.type(f"{line}; none @ 9 9 7")), spent(fight), labels(fight)) == (5, 1, ["Flame Jet"])
