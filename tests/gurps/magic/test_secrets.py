"""Twin fights that differ only in a secret of magic must look the same to the other side."""

import pytest

from tests.gurps.fights import at, fighter, standing
from tests.gurps.magic.casters import against_orc, on_map

ORC_LOOKS = ["attack wiz", "feint wiz", "cast", "defend parry"]
WIZ_LOOKS = ["cast", "cast stun orc", "cast terror orc", "cast subjects=orc", "cast counterspell orc", "attack orc"]


def assert_twins(one, other, name="Orc"):
    looks = ORC_LOOKS if name == "Orc" else WIZ_LOOKS
    assert one.seen_by(name) == other.seen_by(name)
    assert [one.preview(line, name) for line in looks] == [other.preview(line, name) for line in looks]


def after(*lines, level=15, **keys):
    names = ("Shield", "Armor", "Stun", "Spasm", "Sleep", "Haste", "Fireball", "Deathtouch", "Light", "Clumsiness")
    return against_orc(dict.fromkeys(names, level), fighter("Ana"), **keys).type(*lines)


@pytest.mark.parametrize(
    "line",
    [
        "cast shield @ 16",
        "cast armor ana energy=6 @ 9",
        "cast stun orc @ 16",
        "cast deathtouch energy=3 @ 9",
        "cast light orc @ 9",
        "cast shield @ 3",
    ],
)
def test_a_ritual_shows_neither_the_spell_nor_its_subject_nor_its_outcome(line):
    assert_twins(after(line), after("cast shield @ 9", level=18))
    assert "Wiz works magic" in after(line).log("Orc")


def test_a_slow_spell_shows_only_that_it_goes_on():
    assert_twins(after("cast sleep orc"), after("cast haste ana energy=4"))
    assert "casting" in after("cast sleep orc").view("Orc").fighters[0].notes


@pytest.mark.parametrize("line", ["cast shield @ 9", "cast sleep orc", "cast stun orc @ 17", "cast deathtouch @ 9"])
def test_with_no_ritual_a_spell_looks_like_any_quiet_turn(line):
    assert_twins(after(line, level=20), after("defend dodge"))


@pytest.mark.parametrize("level", [15, 20])
def test_one_who_resists_learns_only_that_he_felt_something(level):
    one, other = after("cast stun orc @ 13 5", level=level), after("cast spasm orc @ 12 5", level=level + 3)
    assert_twins(one, other)
    assert "feels something" in one.log("Orc")


def test_with_no_ritual_the_subject_learns_neither_the_caster_nor_the_spell():
    bane = {"resist": "HT", "cost": "1", "maintain": "1", "duration": "1 min", "changes": {"dx": -2}}

    def cast_by(*lines):
        friend = fighter("Ana", spells={"Bane": 22}, traits=["Magery 1"], speed=5.895)
        return against_orc({"Clumsiness": 20}, friend, spells={"Bane": bane}).type(*lines)

    by_wiz, by_ana = cast_by("cast clumsiness orc energy=2 @ 9 15", "wait"), cast_by("wait", "cast bane orc @ 9 15")
    assert by_wiz.view("Orc").fighters == by_ana.view("Orc").fighters
    assert by_wiz.view("Orc").modifiers == by_ana.view("Orc").modifiers
    assert "DX -2" in by_wiz.log("Orc")
    for fight in (by_wiz, by_ana):
        seen = str(fight.type("attack wiz @ 16").seen_by("Orc")) + str(fight.preview("attack wiz", "Orc"))
        assert "Clumsiness" not in seen and "Bane" not in seen


def test_a_missile_shows_but_not_its_strength():
    assert_twins(after("cast fireball @ 9"), after("cast fireball energy=2 @ 12"))
    assert "fire in hand" in after("cast fireball @ 9").view("Orc").fighters[0].notes


def test_a_fire_shows_but_not_what_it_costs_to_keep():
    one, other = (on_map({"Create Fire": level}).type(f"cast create {at(0, -3)} radius=2 @ 9") for level in (20, 25))
    assert_twins(one, other)
    assert "fire" in one.log("Orc") and "Create" not in str(one.seen_by("Orc"))


@pytest.mark.parametrize("orc", [{"ht": 18}, {"will": 15}, {"spells": {"Shield": 14}, "reserve": 9}])
def test_the_caster_learns_nothing_of_a_subjects_numbers(orc):
    def resisted(**keys):
        return against_orc({"Stun": 24, "Terror": 15, "Counterspell": 15}, orc=keys).type("cast stun orc @ 16 3")

    assert_twins(resisted(**orc), resisted(), "Wiz")


def test_the_caster_does_not_learn_how_much_magic_resistance_there_is():
    def resisted(level):
        orc = {"traits": [f"Magic Resistance {level}"]}
        return against_orc({"Stun": 15, "Terror": 15, "Counterspell": 15}, orc=orc).type("cast stun orc @ 9 3")

    assert_twins(resisted(1), resisted(4), "Wiz")


def test_a_foes_own_spells_do_not_show_to_a_counterspell():
    def buffed(die):
        orc = {"spells": {"Shield": 14}, "traits": ["Magery 1"]}
        return against_orc({"Stun": 15, "Terror": 15, "Counterspell": 15}, orc=orc).type("pass", f"cast shield @ {die}")

    assert_twins(buffed(9), buffed(15), "Wiz")


def test_an_area_does_not_give_away_a_hidden_foe():
    def cast_near(offset):
        fight = on_map({"Stun": 15, "Terror": 15, "Counterspell": 15}, standing("Cy", *offset, hidden=True))
        return fight.type(f"cast terror {at(0, -3)} radius=2 @ 12" + " 3" * (offset == (0, -3)))

    assert_twins(cast_near((0, -3)), cast_near((5, 0)), "Wiz")
