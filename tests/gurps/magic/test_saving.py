"""Spells in a save, in the next fight, and in a fight that has none."""

import subprocess
import sys

from tests.gurps.fights import fighter
from tests.gurps.magic.casters import against_orc, labels
from tierce_saves.encounter.writing import write_encounter
from tierce_table.testing import Fight


def test_spells_on_the_reserve_and_the_days_healings_go_to_the_next_fight():
    fight = against_orc({"Blur": 20, "Minor Healing": 14}, fighter("Ana"), wiz={"reserve": 5})
    fight.type("cast blur ana energy=3 @ 9", "pass", "pass", "cast minor ana @ 9")
    later = Fight(write_encounter(fight.scene.rules, fight.scene.fight)).type("start")
    assert (labels(later), later["Wiz"].status.reserve) == (["Blur"], 3)
    assert later.preview("cast minor ana").rolls[0].target == "10"
    assert later.type("pass").preview("attack ana").rolls[0].target == "10"


def test_a_fight_with_no_caster_loads_only_the_forms_and_the_hooks():
    script = """
import sys
from tierce_gurps import RULESET
from tierce_table.testing import Fight
Fight(RULESET.samples()["gurps-duel"]).type("start", "effect dorn blind", "auto all", "go").view()
print(*sorted(name for name in sys.modules if name.startswith("tierce_gurps.magic.")))
"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert loaded.split() == ["tierce_gurps.magic.actions", "tierce_gurps.magic.hooks"]
