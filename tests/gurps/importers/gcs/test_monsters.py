"""Bodies, special DR and the traits of monsters from GCS, and what is left to the game master."""

import pytest

from tests.gurps.importers.helpers import attributes, body, entered, item, load, mode, noted, read, trait


def modified(name, *modifiers, **more):
    rows = [{"name": one} if isinstance(one, str) else one for one in modifiers]
    return trait(name, modifiers=rows, **more)


def resistance(level, *modifiers):
    features = [{"type": "dr_bonus", "locations": ["torso"], "amount": 1, "per_level": True}]
    return modified("Damage Resistance", *modifiers, levels=level, features=features)


def table(name, *rows):
    keys = ("id", "table_name", "slots", "hit_penalty")
    locations = [
        dict(zip(keys, row, strict=False)) | {"calc": {"dr": {"all": row[4] if row[4:] else 2}}} for row in rows
    ]
    return {"body_type": {"name": name, "locations": locations}}


def injury(imported, *lines):
    fight = entered(imported).type("start", *lines)
    return fight["Subject"].sheet.derived.hp - fight["Subject"].status.hp


def tough(*traits, **parts):
    return load(attributes=attributes(hp=100, ht=20), traits=list(traits), **parts)


def reminders(imported):
    return [(one.when, one.text) for one in read(imported).sheet.reminders]


def test_a_body_brings_its_own_table_with_the_dr_of_each_part():
    settings = table(
        "Crab",
        ("brain", "Brain", 2, -7, 3),
        ("arm", "Left Pincer", 1, -1, 5),
        ("leg", "Leg 1-2", 2, -2),
        ("shell", "Shell", 8, 0),
        ("leg", "Leg 3-6", 3, -2),
    )
    imported = tough(settings=settings)
    assert imported.keys["body"] == [
        {"name": "brain", "roll": "3-4", "penalty": -7},
        {"name": "pincer", "kind": "arm", "roll": "5", "penalty": -1},
        {"name": "leg", "roll": "6-7,16-18", "penalty": -2, "count": 6},
        {"name": "shell", "roll": "8-15", "penalty": 0},
    ]
    blows = [f"damage subject 6 pi at={part}" for part in ("brain", "pincer", "shell")]
    assert [injury(imported, blow) for blow in blows] == [3 * 4, 1, 4]


def test_a_standard_table_is_written_by_its_name():
    rows = [("eye", "Eyes", 0, -9), ("skull", "Skull", 2, -7), ("face", "Face", 1, -5), ("neck", "Neck", 3, -5)]
    settings = table("Snake", *rows, ("torso", "Torso", 10, 0), ("vitals", "Vitals", 0, -3))
    assert load(settings=settings).keys["body"] == "vermiform"


def test_limited_dr_is_taken_out_of_the_total():
    traits = resistance(3), resistance(4, {"name": "Limited", "local_notes": "Fire"})
    assert str(read(tough(*traits, settings=body(torso={"all": 7}))).sheet.derived.armour("torso")) == "3 burn=7"


def test_hardened_and_ablative_dr():
    traits = resistance(3, {"name": "Hardened", "levels": 2}), resistance(4, "Ablative")
    armour = read(tough(*traits, settings=body(torso={"all": 7}))).sheet.derived.armour("torso")
    assert (armour.dr, armour.hardened, armour.ablative) == (7, 2, 4)


def test_dr_that_cannot_be_applied_is_brought_up_when_attacked():
    traits = resistance(3, {"name": "Limited", "local_notes": "Bees"}), resistance(4, "Directional (Front)")
    imported = tough(*traits, settings=body(torso={"all": 7}))
    assert read(imported).sheet.derived.armour("torso").dr == 4
    assert reminders(imported) == [("attacked", "DR +3 against Bees"), ("attacked", "DR 4 is Directional (Front)")]


def test_a_skull_with_no_brain_and_no_dr_of_its_own_keeps_its_armour():
    assert injury(tough(trait("No Brain"), settings=body(skull={"all": 2})), "damage subject 6 pi at=skull") == 4


LONG = "The thing is wax all the way through. It is not Diffuse, but it is Homogeneous and has No Blood, as wax does."


@pytest.mark.parametrize(
    ("row", "blow", "expected"),
    [
        (trait("Injury Tolerance", local_notes=LONG), "20 pi", 4),
        (trait("Waxwork", local_notes=f"Includes Injury Tolerance. {LONG}"), "20 pi", 4),
        (modified("Injury Tolerance", {"name": "Damage Reduction", "levels": 4}), "20 pi", 5),
        (modified("Vulnerability", "Piercing", "Wounding x3"), "5 pi", 15),
        (modified("Vulnerability", "Wounding x2", "@Rare attack@", local_notes="Acid"), "5 cor", 10),
        (modified("Resistant", "Very Common: Metabolic Hazards", "Immunity"), "5 tox", 0),
    ],
)
def test_a_trait_is_read_with_its_modifiers_and_notes(row, blow, expected):
    assert injury(tough(row), f"damage subject {blow}") == expected


def test_wide_vision_flight_and_self_control_are_read():
    rows = [modified("Restricted Vision", "Tunnel Vision"), modified("Flight", "Winged"), trait("Berserk", cr=9)]
    derived = read(load(traits=rows)).sheet.derived
    assert (derived.vision.tunnel, derived.air_move, derived.monster.self_control) == (True, 12, 9)


def test_a_weapons_modifier_gives_its_kind():
    axe = item("Axe", mode("Axe/Mace", 12, "1d cut"), modifiers=[{"name": "Solid Silver"}])
    assert read(load(equipment=[axe])).sheet.weapons[0].kinds == ("silver",)


def test_whatever_may_matter_is_named_and_given_its_moment():
    rows = [
        trait("Altered Time Rate", levels=1),
        modified("Immunity", "Mind Control"),
        trait("Hall of Mirrors"),
        trait("Greasy Hide", local_notes="+2 to Dodge against grabs"),
        modified("Extra Attack", "Only when cornered", levels=1),
        trait("Likes Cheese", tags=["Quirk"]),
        trait("Honesty", cr=12),
        trait("Combat Reflexes"),
    ]
    whip = item("Whip", mode("Whip", 12, "1d cr", usage_notes="Needs two turns to ready"))
    imported = load(traits=rows, equipment=[whip])
    assert [(when, text.partition(":")[0]) for when, text in reminders(imported)] == [
        ("turn", "Altered Time Rate 1"),
        ("resist", "Immunity (Mind Control)"),
        ("start", "Hall of Mirrors"),
        ("attacked", "Greasy Hide"),
        ("start", "Extra Attack is applied without its limit"),
        ("attack", "Whip"),
    ]
    assert noted(imported, "brought up", "Altered Time Rate", "Hall of Mirrors", "two turns to ready")
