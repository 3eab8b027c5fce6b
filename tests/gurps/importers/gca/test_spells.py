import pytest

from tests.gurps.importers.gca.documents import load, mode, trait
from tests.gurps.importers.helpers import noted, read


def spell(*modes, **figures):
    imported = load(spells=[trait("Charm", *modes, level=14, ref=figures)])
    assert "weapons" not in imported.keys
    return read(imported).sheet.spells["Charm"]


def test_the_class_gives_the_kind_and_the_resistance():
    charm = spell(**{"class": "Area/R-Will+1"}, time="2 sec.", duration="Perm.")
    assert (charm.level, charm.kind, charm.resist) == (14, "Area", "Will+1")
    assert (charm.time, charm.duration) == ("2 sec", "Permanent")


@pytest.mark.parametrize(
    ("written", "cost", "maintain"),
    [
        ("6/2#", "6", "2"),
        ("1 to 5/S", "1 to 5", "Same"),
        ("3/ton/h", "3/ton", "Half"),
        ("3/ton", "3/ton", "-"),
        ("2/4/6", "2/4/6", "-"),
        ("Varies", "Varies", ""),
    ],
)
def test_the_cost_to_cast_is_told_from_the_cost_to_maintain(written, cost, maintain):
    charm = spell(castingcost=written)
    assert (charm.cost, charm.maintain) == (cost, maintain)


def test_a_missile_has_its_damage_for_each_point_and_its_aim():
    dart = spell(mode("", '"ST:DX"', 11, "~1d-1 imp", rangehalfdam=15, rangemax=45, acc=2), **{"class": "Missile"})
    assert (str(dart.damage), dart.per, dart.hit, dart.acc, dart.range) == ("1d-1 imp", 1, 11, 2, "15/45")


def test_a_regular_spell_with_a_reach_is_a_jet():
    jet = spell(mode("", '"ST:DX"-4', 8, "~1d burn", reach="~1"), **{"class": "Regular"})
    assert (jet.kind, str(jet.damage), jet.hit) == ("Jet", "1d burn", 8)


def test_damage_of_no_known_type_is_listed():
    assert noted(load(spells=[trait("Gust", mode("", "", 8, "~2d shove"), level=12)]), "Gust: 2d shove/point")
