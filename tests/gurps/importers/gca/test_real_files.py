"""Other people's characters, gzipped in the folder that TIERCE_SHEETS names, against the figures that GCA stored."""

import gzip
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.gurps.importers.helpers import defence, fight_a_round, noted, read
from tierce_gurps import RULESET

FOLDER = os.environ.get("TIERCE_SHEETS")
FILES = {path.name.split(".")[0]: path for path in sorted(Path(FOLDER).rglob("*.gca5.gz"))} if FOLDER else {}


def real(name):
    if name not in FILES:
        pytest.skip(f"{name}.gca5.gz is not in TIERCE_SHEETS")
    data = gzip.decompress(FILES[name].read_bytes())
    return RULESET.import_sheet(data, name), ElementTree.fromstring(data)


def stored(root, path, key):
    return {one.findtext("{*}name"): one.findtext(f"{{*}}{key}") for one in root.iterfind(path)}


@pytest.mark.parametrize("name", FILES)
def test_the_rules_arrive_at_the_stored_scores(name):
    imported, root = real(name)
    derived, scores = read(imported).sheet.derived, stored(root, ".//{*}attributes/*", "score")
    ours = {key.upper(): derived.scores[key] for key in ("st", "dx", "iq", "ht")}
    ours |= {"Will": derived.will, "Perception": derived.per, "Hit Points": derived.hp, "Fatigue Points": derived.fp}
    ours |= {"Basic Speed": derived.speed, "Basic Move": derived.move, "Encumbrance Penalty": derived.encumbrance}
    ours["Dodge"] = defence(imported, "dodge") + derived.encumbrance
    assert ours == {key: float(scores[key]) for key in ours}
    dr = stored(root, "*/{*}body/{*}bodyitem", "dr")
    for part in ("torso", "skull", "face", "neck", "groin", "vitals"):
        assert derived.armour(part).dr + 2 * (part == "skull") == int(dr[part.title()].strip("*"))
    assert "body" not in imported.keys or root.findtext("*/{*}bodytype") != "Humanoid"
    assert fight_a_round(imported).targets("attack")


@pytest.mark.parametrize("name", FILES)
def test_every_stored_attack_has_its_level_and_damage(name):
    imported, root = real(name)
    weapons = read(imported).sheet.derived.weapons.values()
    ours = {(mode.level - mode.st_shortfall, str(mode.damage)) for weapon in weapons for mode in weapon.modes}
    figures = (
        [mode.findtext(f"{{*}}char{key}") for key in ("skillscore", "damage", "damtype")]
        for mode in root.iterfind(".//{*}attackmode[{*}chardamage]")
    )
    theirs = {(int(level), f"{dice} {kind}") for level, dice, kind in figures if level != "0" and dice[0] != "~"}
    assert theirs and theirs <= ours


def test_the_mage_parries_with_the_staff_and_is_told_of_the_enchanted_armour():
    imported, _ = real("artillery-mage")
    assert defence(imported, "parry") == 10 and noted(imported, "DB 1")


def test_the_mage_has_every_spell_at_its_stored_level():
    imported, root = real("artillery-mage")
    sheet = read(imported).sheet
    levels = {name: str(spell.level) for name, spell in sheet.spells.items()}
    assert levels == stored(root, ".//{*}spells/*", "level") and len(levels) == 31
    assert (sheet.spells["Fireball"].hit, sheet.derived.level("magery"), sheet.derived.level("energyreserve")) == (
        13,
        3,
        3,
    )
