"""Spells and reserves from a GCS sheet."""

import os
from pathlib import Path

import pytest
import tomli_w

from tests.gurps.fights import fighter
from tests.gurps.importers.helpers import load
from tierce_gurps import RULESET
from tierce_gurps.importers.spells import damage_keys
from tierce_table.testing import Fight


def spell(name, level=14, **keys):
    return {"id": "p1", "name": name, "calc": {"level": level}} | keys


def test_a_spell_keeps_its_figures_as_they_are_written_and_containers_are_opened():
    figures = {"spell_class": "Regular", "casting_cost": "2 per DB", "maintenance_cost": "Half", "resist": "HT"}
    inner = spell("Ward", casting_time="2 sec", duration="1 min", **figures)
    assert load(spells=[{"id": "P1", "name": "Book", "children": [inner]}]).keys["spells"] == {
        "Ward": {"level": 14, "kind": "Regular", "cost": "2 per DB", "maintain": "Half", "time": "2 sec"}
        | {"duration": "1 min", "resist": "HT"}
    }


def test_a_missile_brings_its_attack_and_is_no_weapon():
    attack = {"accuracy": "2", "range": "20/40", "calc": {"level": 13, "damage": "1d burn ex/2 points"}}
    keys = load(spells=[spell("Spark", spell_class="Missile", weapons=[attack])]).keys
    assert "weapons" not in keys
    assert keys["spells"]["Spark"] == {
        "level": 14, "kind": "Missile", "damage": "1d burn ex", "per": 2, "range": "20/40", "acc": 2, "hit": 13,
    }  # fmt: skip


def test_a_spell_with_no_level_is_named_and_left_out():
    imported = load(spells=[{"id": "p1", "name": "Blank"}])
    assert "spells" not in imported.keys and any("Blank" in note for note in imported.notes)


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("1d-1 imp/point", {"damage": "1d-1 imp", "per": 1}),
        ("1d-3 cr +1d burn/point", {"damage": "1d burn", "per": 1}),
        ("1 point burn/point", {"damage": "1 burn", "per": 1}),
        ("1d-1 burn", {"damage": "1d-1 burn"}),
        ("Cough/Weep", {}),
    ],
)
def test_damage_for_each_point_is_read(text, keys):
    assert damage_keys(text) == keys


@pytest.mark.skipif("TIERCE_SHEETS" not in os.environ, reason="needs real character files")
@pytest.mark.parametrize(("name", "count"), [("wizard", 30), ("cleric", 32)])
def test_every_spell_of_a_real_caster_can_be_begun(name, count):
    data = (Path(os.environ["TIERCE_SHEETS"]) / "dungeon" / f"{name}.gcs").read_bytes()
    keys = {**RULESET.import_sheet(data, name).keys, "name": "Ana", "side": "party", "speed": 9, "fp": 60}
    assert len(keys["spells"]) == count
    text = tomli_w.dumps({"ruleset": "gurps", "fighter": [keys, fighter("Bo")]})
    for known, figures in keys["spells"].items():
        if figures["kind"] != "Blocking":
            fight = Fight(text).type("start", f'cast "{known}" bo')
            assert fight.question or fight.targets("cast") or fight["Ana"].status.casting
