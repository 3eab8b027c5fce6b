"""Areas, follow-ups, afflictions and auras, from a GCS attack's modifiers, usage and notes."""

import pytest

from tests.gurps.importers.helpers import entered, item, load, mode, noted, read, trait

BITE = trait("Fangs", weapons=[mode("Brawling", 14, "1d imp", usage="Bite", damage_base="thr")])
VENOM = {"damage": "2d tox", "resist": "HT-4"}


def modifier(name, notes="", **more):
    return {"name": name, "local_notes": notes} | more


def innate(*modifiers, name="Innate Attack (Burn)", level=14, damage="2d burn", **more):
    attack = mode("Innate Attack", level, damage, id="W1", range="10/100")
    return trait(name, modifiers=modifiers, weapons=[attack], **more)


def weapon(imported, name=None):
    return next(one for one in imported.keys["weapons"] if name in (None, one["name"]))


def bite_with(notes):
    return load(traits=[trait("Fangs", weapons=[mode("Brawling", 14, "1d imp", usage="Bite", usage_notes=notes)])])


@pytest.mark.parametrize(
    ("notes", "follow_up"),
    [
        ("Follow-Up: 2d tox (HT-4 to resist)", VENOM),
        ("Follow-up 2d toxic; HT-4 resists; 6 cycles at 10 second intervals.", VENOM | {"cycles": 6, "every": 10}),
        ("Follow-Up: 1d-2 cor every second for 5 seconds.", {"damage": "1d-2 cor", "cycles": 5}),
        ("Follow-up: paralysis, HT-2, after 1 minute", {"affliction": "paralysis", "resist": "HT-2", "onset": 60}),
    ],
)
def test_a_follow_up_is_read_from_usage_notes(notes, follow_up):
    found = weapon(bite_with(notes))
    assert (found["follow_up"], found.get("on_hit")) == ([follow_up], None)


@pytest.mark.parametrize("notes", ["Follow-Up: the victim turns to stone", "Follow-Up: 1d tox, doubled against elves"])
def test_what_is_not_understood_is_named_at_import_and_asked_on_a_hit(notes):
    imported = bite_with(notes)
    assert noted(imported, "on a hit", notes)
    fight = entered(imported).type("start", "attack sparrer bite; none @ 10")
    assert notes in fight.question.prompt


def test_a_note_that_has_nothing_to_do_with_a_hit_is_not_asked():
    assert "on_hit" not in weapon(bite_with("Needs a free head."))


@pytest.mark.parametrize(
    ("modifiers", "keys"),
    [
        ([modifier("Cone", "5 yards"), modifier("Costs Fatigue", levels=2)], {"area": "cone 5", "fp": 2}),
        ([modifier("Area Effect", levels=2)], {"area": "radius 4"}),
        ([modifier("Area Effect (8 yards)")], {"area": "radius 8"}),
        ([modifier("Jet"), modifier("Cone", "5 yards", disabled=True)], {"area": "jet"}),
        ([modifier("Explosion", levels=1), modifier("Fragmentation", levels=2)], {"damage": "2d burn ex [2d]"}),
        ([modifier("Cyclic (10 seconds, 5 cycles)")], {"cycles": 5, "every": 10}),
        ([modifier("Resistible", "HT-3 to resist"), modifier("Onset", "1 minute")], {"resist": "HT-3", "onset": 60}),
        ([modifier("Side Effect", "Stunning")], {"side_effect": "stunned"}),
        ([modifier("Malediction", "Uses Size and Speed/Range Table")], {"malediction": 2}),
        ([modifier("Contact Agent")], {"ignores_dr": True}),
    ],
)
def test_modifiers_give_an_innate_attack_its_keys(modifiers, keys):
    imported = load(traits=[innate(*modifiers)])
    found = weapon(imported)
    assert keys.items() <= found.items()
    assert "on_hit" not in found
    assert read(imported).sheet.derived.has_special_attacks


def test_cycles_of_no_stated_number_are_left_to_the_game_master():
    assert weapon(load(traits=[innate(modifier("Cyclic", "1 second"))]))["on_hit"] == "Cyclic, 1 second"


@pytest.mark.parametrize(
    ("modifiers", "affliction", "resist"),
    [
        ([], "stunned", "HT-2"),
        ([modifier("Incapacitation", "Daze"), modifier("Based on Will")], "daze", "Will-2"),
        ([modifier("Severe Pain"), modifier("Attribute Penalty", "DX", levels=3)], "severe pain, DX-3", "HT-2"),
    ],
)
def test_an_affliction_is_resisted_by_its_level(modifiers, affliction, resist):
    found = weapon(load(traits=[innate(*modifiers, name="Affliction", damage="aff", levels=3)]))
    assert (found["affliction"], found["resist"]) == (affliction, resist)


def test_an_aura_needs_no_level_and_is_no_attack():
    subject = read(load(traits=[innate(modifier("Aura"), level=None)]))
    assert [str(aura.main_mode.damage) for aura in subject.sheet.derived.auras] == ["2d burn"]
    assert "Punch" in subject.sheet.derived.weapons


@pytest.mark.parametrize(("carrier", "is_guessed"), [("Teeth", False), ("@Carrier Attack@", True)])
def test_a_follow_up_that_is_a_trait_of_its_own_joins_its_carrier(carrier, is_guessed):
    venom = innate(modifier("Follow-Up", carrier), modifier("Resistible", "HT-4"), level=None, damage="2d tox")
    imported = load(traits=[venom, BITE])
    assert [one.get("follow_up") for one in imported.keys["weapons"]] == [[VENOM]]
    assert noted(imported, "follows Bite") == is_guessed


def test_a_linked_mode_joins_the_one_before_it():
    modes = mode("Shortsword", 12, "1d cr"), mode("Shortsword", 12, "1d-3 burn", usage="Linked")
    assert weapon(load(equipment=[item("Prod", *modes)]))["linked"] == [{"damage": "1d-3 burn"}]


def test_a_follow_up_in_the_damage_itself_is_read():
    found = weapon(load(equipment=[item("Dart", mode("Knife", 12, "1d imp + follow-up 1d tox"))]))
    assert (found["damage"], found["follow_up"]) == ("1d imp", [{"damage": "1d tox"}])


def test_an_innate_attack_answers_to_the_name_of_its_container():
    imported = load(traits=[trait("Frost Breath", children=[innate(modifier("Cone", "3 yards"))]), BITE])
    fight = entered(imported).type("start", "attack sparrer breath; none @ 10 7")
    assert fight["Sparrer"].status.hp == 493
