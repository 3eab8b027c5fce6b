import pytest

from tests.table.fights import duel
from tierce_engine import GM_ONLY, Modifier, Sum
from tierce_engine.api.scene import Scene


@pytest.fixture
def scene():
    fight = duel("start")
    return Scene(fight.table.rules, fight.scene.fight)


@pytest.mark.parametrize(
    ("modifiers", "total"),
    [
        ([Modifier("a", times=0.5), Modifier("b", 3)], 6),
        ([Modifier("a", cap=9), Modifier("b", times=2)], 9),
        ([Modifier("a", fixed=0), Modifier("b", 5)], 0),
        ([Modifier("a", n, kind="k", stacks=False) for n in (-2, -4, -1)], 6),
        ([Modifier("a", -2, kind="k", stacks=False), Modifier("b", -1, kind="other", stacks=False)], 7),
    ],
)
def test_a_number_adds_then_multiplies_then_caps(scene, modifiers, total):
    assert scene.value("ana", "Skill", 10, *modifiers, tags=()).total == total


def test_the_workings_list_what_counts_in_the_order_that_it_applies(scene):
    value = scene.value(
        "ana", "Skill", 10, Modifier("idle"), Modifier("prone", times=0.5), Modifier("mud", -1), tags=()
    )
    assert str(value) == "4 (Skill 10, mud -1, prone ×½)"


@pytest.mark.parametrize(
    ("who", "tags", "against", "applies"),
    [
        ("bo", ("parry", "melee"), "ana", True),
        ("ana", ("parry", "melee"), "ana", False),
        ("bo", ("dodge", "melee"), "ana", False),
        ("bo", ("parry",), "ana", False),
        ("bo", ("parry", "melee"), "", False),
    ],
)
def test_a_stored_modifier_needs_its_fighter_tags_and_foe(scene, who, tags, against, applies):
    scene.add(Modifier("beat", -2, on="bo", to=("parry", "block"), needs=("melee",), against="ana"))
    assert scene.value(who, "Skill", 10, tags=tags, against=against).total == 10 - 2 * applies


def test_a_side_expects_a_roll_without_what_is_secret_from_it_even_inside_a_part(scene):
    guard = scene.value("bo", "Guard", 4, Modifier("curse", -1, known_to=GM_ONLY), tags=())
    roll = scene.check("ana", "attack", "hits", Sum(3), "Skill", 11, guard.as_modifier(-1))
    assert (roll.number, scene.as_known(roll).number) == (8, 7)


def test_a_draft_leaves_the_state_that_it_began_from_alone(scene):
    before = scene.fight
    scene.update("bo", grit=1)
    scene.add(Modifier("fog", -1))
    assert (before.fighters["bo"].status.grit, before.modifiers) == (10, {})
