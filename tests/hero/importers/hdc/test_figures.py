"""The numbers that follow from what a Hero Designer character bought."""

import pytest

from tests.hero.importers.characters import (
    ARMED,
    adder,
    character,
    fifth,
    fight_a_round,
    imported,
    modifier,
    noted,
    power,
    powers_of,
    sheet_of,
    skill,
    started_sheet,
    tag,
)


def some(text, names):
    keys = imported(text).keys
    return [keys.get(name) for name in names.split()]


def weapon(*items, **parts):
    return imported(character(equipment=items, **parts)).keys["weapons"][0]


@pytest.mark.parametrize("edition", [5, 6])
def test_figures_are_the_files_own_whatever_the_encounters_edition(edition):
    old = sheet_of(imported(fifth(STR=45, DEX=9, CON=25, BODY=15, SPD=1, RUNNING=2)), edition=edition)
    assert (*old.figures[edition], old.running) == (6, 6, 3, 11, 7, 18, 70, 71, 3, 3, 16)
    new = sheet_of(imported(character(STR=45, DEX=9, END=20, RUNNING=2)), edition=edition)
    assert (*new.figures[edition], new.running) == (3, 3, 2, 2, 2, 4, 40, 20, 3, 3, 14)


def test_a_primary_bought_as_a_power_raises_figured_values_unless_it_says_not():
    assert some(fifth(powers=[tag("STR", levels=20)]), "str pd stun") == [30, 6, 30]
    assert some(fifth(powers=[tag("STR", modifier("NOFIGURED"), levels=20)]), "str pd stun") == [30, 2, 20]
    assert some(fifth(powers=[tag("DEX", modifier("NOFIGURED"), levels=11)]), "ocv spd") == [7, 2]


def test_spd_bought_as_a_power_gives_phases():
    result = imported(character(powers=[tag("SPD", levels=2, affects_primary="No", affects_total="Yes")]))
    assert noted(result, "switched on", "+2 SPD")
    assert len(fight_a_round(result).targets("attack")) == 1 + 4


@pytest.mark.parametrize(
    ("items", "why"),
    [
        ([tag("ED", levels=5, affects_primary="NO", affects_total="NO")], "some situations"),
        ([tag("ED", modifier("LIMITEDPOWER", comments="Only vs. fire"), levels=5)], "Only vs. fire"),
        ([tag("ED", levels=5, carried="No")], "Not carried"),
        ([power("COMPOUNDPOWER", tag("ED", levels=5), carried="No")], "Not carried"),
    ],
)
def test_a_bonus_that_may_be_off_is_listed_and_not_added(items, why):
    result = imported(character(equipment=items))
    assert result.keys["ed"] == 2
    assert noted(result, why, "+5 ED")


def test_odd_values_are_noted_and_held_in_range():
    result = imported(character(STR="lots", BODY=-10, DEX=5000, CON="2.5", powers=[power("RKA", levels=1001)]))
    sheet = sheet_of(result)
    assert (sheet.str, sheet.body, sheet.dex, sheet.con, sheet.weapons) == (10, 1, 999, 12, ())
    assert noted(result, "Not a number", "lots")
    assert noted(result, "Out of range", "body 0 (now 1)", "dex 5010 (now 999)")
    assert noted(result, "Fraction", "2.5")
    assert noted(result, "1,000 dice")


@pytest.mark.parametrize(
    ("item", "skills"),
    [
        (skill("STEALTH", alias="Stealth", characteristic="DEX", levels=2), {"Stealth": 15}),
        (skill("STEALTH", alias="Stealth", characteristic="DEX", familiarity="Yes"), {"Stealth": 8}),
        (skill("STEALTH", alias="Stealth", characteristic="DEX", proficiency="Yes"), {"Stealth": 10}),
        (skill("KNOWLEDGE_SKILL", alias="KS", input="Duels", characteristic="GENERAL", levels=1), {"KS: Duels": 12}),
        (skill("PROFESSIONAL_SKILL", alias="PS", name="Cook", familiarity="Yes", everyman="Yes"), {"PS: Cook": 11}),
        (skill("STEALTH", alias="Stealth", characteristic="DEX", levelsonly="Yes", levels=1), None),
        (skill("LANGUAGES", alias="Language", familiarity="Yes"), None),
        (skill("FEINT", alias="Feint", characteristic="DEX", input="Blades"), {"Feint (Blades)": 13}),
        (skill("CUSTOMSKILL", alias="Feint (Axes)", roll=14, levels=3), {"Feint (Axes)": 14}),
        (skill("CUSTOMSKILL", alias="Custom Skill", name="feint", roll=0, levels=7), {"Feint": 15}),
        (skill("ACTING", alias="Feint", characteristic="PRE"), {"Feint": 11}),
    ],
)
def test_skill_rolls(item, skills):
    assert some(character(DEX=8, skills=[item]), "skills") == [skills]


def test_only_sight_and_all_sense_bonuses_raise_per():
    senses = [
        power("ENHANCEDPERCEPTION", levels=n, optionid=sense)
        for n, sense in enumerate(("", "ALL", "SIGHTGROUP", "HEARINGGROUP"))
    ]
    assert some(character(INT=3, powers=senses), "per") == [12 + 1 + 2]


@pytest.mark.parametrize(
    ("xmlid", "levels", "part", "damage"),
    [
        ("HKA", 1, "PLUSONEPIP", "1d6+1 killing"),
        ("HKA", 0, "MINUSONEPIP", "1d6-1 killing"),
        ("HKA", 0, "PLUSONEPIP", "1 killing"),
        ("RKA", 2, "PLUSONEHALFDIE", "2½d6 killing"),
        ("HANDTOHANDATTACK", 0, "PLUSONEHALFDIE", "½d6 normal"),
    ],
)
def test_adders_complete_the_dice(xmlid, levels, part, damage):
    assert weapon(power(xmlid, adder(part), levels=levels))["damage"] == damage


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (modifier("STRMINIMUM", optionid="9-13", option_alias="12"), {"str_min": 12, "end": 3}),
        (modifier("STRMINIMUM", optionid="9-13", option_alias="9-13"), {"str_min": 13, "end": 3}),
        (modifier("MODIFIER", alias="STR Min:  7"), {"str_min": 7, "end": 3}),
        (modifier("REDUCEDEND", optionid="ZERO"), {}),
        (modifier("REDUCEDEND", optionid="HALFEND"), {"end": 1}),
        (modifier("INCREASEDEND", optionid="3X"), {"end": 9}),
        (modifier("ARMORPIERCING", levels=1), {"end": 4, "armour_piercing": True, "advantages": 0.25}),
        (modifier("DECREASEDSTUNMULTIPLIER", levels=1), {"end": 3, "stun_multiplier": -1}),
        (modifier("NOSTRBONUS"), {"end": 3, "adds_str": False}),
        (modifier("NOKB"), {"end": 3, "knockback": False}),
        (modifier("RANGED", basecost=0.5, optionid="RANGED"), {"end": 4, "ranged": True, "adds_str": True}),
    ],
)
def test_modifiers_of_a_30_point_attack(given, expected):
    assert weapon(power("HKA", given, levels=2, name="Claws")) == {"name": "Claws", "damage": "2d6 killing", **expected}


def test_an_nnd_names_its_defence():
    avad = modifier("AVAD", adder("NND", basecost=-0.5), basecost=1.5, input="not breathing")
    result = imported(character(powers=[power("ENERGYBLAST", avad, levels=3, name="Gas")]))
    assert result.keys["powers"] == [
        {"name": "Gas", "effect": "3d6 nnd", "ranged": True, "end": 3, "active_points": 30, "versus": "not breathing"}
    ]


def test_a_list_passes_on_all_but_its_private_modifiers_even_if_it_holds_itself():
    rack = tag("LIST", modifier("CHARGES"), modifier("STUNONLY", private="Yes"), id=1, parentid=1)
    items = rack, power("RKA", levels=1, parentid=1, name="Dart"), power("RKA", levels=1, parentid=99)
    assert powers_of(imported(character(equipment=items))) == {
        "Dart": {"name": "Dart", "effect": "1d6 killing", "ranged": True, "active_points": 15, "charges": 1}
    }


def test_a_compound_weapon_has_the_wrappers_name_and_its_own_levels():
    parts = power("HKA", levels=1), skill("COMBAT_LEVELS", levels=2, optionid="SINGLE")
    keys = imported(character(equipment=[power("COMPOUNDPOWER", *parts, name="Thorn")])).keys
    assert (keys["weapons"][0]["name"], keys["weapons"][0]["ocv"], keys.get("levels")) == ("Thorn", 2, None)


def test_ocv_in_a_weapon_is_not_the_fighters_and_dcv_in_a_shield_is_the_shields():
    foil = power("COMPOUNDPOWER", power("HKA", levels=1), tag("OCV", levels=1), name="Foil")
    guard = skill("COMBAT_LEVELS", levels=2, optionid="DCV")
    shield = power("COMPOUNDPOWER", power("HANDTOHANDATTACK", levels=2), guard, name="Round Shield")
    sheet = sheet_of(imported(character(equipment=[foil, shield])))
    assert (sheet.ocv, sheet.shield, sheet.levels, [one.ocv for one in sheet.weapons]) == (3, 2, (), [1, 0])


def test_weapons_never_share_a_name():
    attacks = [power("HKA", levels=1, name=name) for name in ("Claw", "claw", "Unarmed")]
    assert [one.name for one in sheet_of(imported(character(powers=attacks))).weapons] == [
        "Claw",
        "claw 2",
        "Unarmed 2",
    ]


def test_narrow_levels_find_their_attacks_or_are_left_for_the_user():
    levels = [
        skill("COMBAT_LEVELS", levels=3, optionid="SINGLE", option_alias="Axe"),
        skill("COMBAT_LEVELS", levels=2, optionid="TIGHT", option_alias="with Blades and Grab"),
        skill("COMBAT_LEVELS", adder("ADDER", alias="Knife"), levels=1, optionid="TIGHT", option_alias="a small group"),
        skill("COMBAT_LEVELS", levels=4, optionid="BROAD", option_alias="with a large group of attacks"),
    ]
    arms = [power("HKA", levels=1, name=name) for name in ("Iron Axe", "Rapier", "Knife")]
    result = imported(character(skills=levels, equipment=arms))
    assert result.keys["levels"] == [
        {"count": 3, "attacks": ["Iron Axe"], "only": "ocv"},
        {"count": 2, "attacks": ["Rapier", "Knife", "Grab"]},
        {"count": 1, "attacks": ["Knife"]},
    ]
    assert noted(result, "to assign", "+4")


def test_limited_lightning_reflexes_stay_limited():
    talent = tag("TALENT", xmlid="LIGHTNING_REFLEXES_ALL", levels=4, optionid="ALLHTH")
    assert some(character(talents=[talent]), "lightning_reflexes lightning_only") == [4, ["hth"]]


@pytest.mark.parametrize(
    ("build", "effect", "dc", "expected"),
    [
        (character, "[KILLINGDC]", 2, {"effect": "killing", "dc": 2}),
        (fifth, "[KILLINGDC]", 4, {"effect": "killing", "dc": 2}),
        (character, "Grab One Limb; [NNDDC]", 4, {"effect": "nnd", "dc": 4, "grabs": True}),
        (character, "[NORMALDC] Strike, Must Follow Block", 2, {"dc": 2, "after_block": True}),
        (character, "[NORMALDC] Crush, Must Follow Grab", 4, {"dc": 4}),
        (character, "[NORMALDC] +v/5, Target Falls", 0, {"falls": True, "velocity": True}),
        (character, "[NORMALDC] Strike; You Fall, Target Falls", 0, {"falls": True, "you_fall": True}),
        (character, "Grab Two Limbs, [STRDC] for holding on", 2, {"effect": "grab", "dc": 2}),
        (character, "[STRDC] vs. Grabs", 3, {"effect": "escape", "dc": 3}),
        (character, "Grab Weapon, [STRDC] to take weapon away", 2, {"effect": "disarm", "dc": 2}),
    ],
)
def test_maneuvers_go_by_the_words_of_their_effect(build, effect, dc, expected):
    keys = imported(build(martialarts=[tag("MANEUVER", alias="Feint", effect=effect, dc=dc)])).keys
    assert keys["maneuvers"] == [{"name": "Feint", **expected}]
    assert "skills" not in keys


def test_worn_armour_is_not_added_up():
    def piece(name, value, where=""):
        return power(
            "FORCEFIELD", tag("NOTES", where), modifier("REALARMOR"), name=name, pdlevels=value, edlevels=value
        )

    pieces = [piece("Mail", 5, "Locations 7-14"), piece("Boots", 2, "(Locations 16-18, 6-7)"), piece("Helm", 7)]
    sheet = started_sheet(imported(character(equipment=pieces, talents=[tag("TALENT", xmlid="COMBAT_LUCK", levels=1)])))
    assert [sheet.armour_at(roll) for roll in (4, 6, 7, 11, 15, 17)] == [7, 2, 5, 5, 0, 2]
    assert (sheet.rpd, sheet.red) == (3, 3)
    suited = sheet_of(imported(character(equipment=[piece("Jack", 2), piece("Mail", 5), piece("Helm", 7)])))
    assert [suited.rpd + suited.armour_at(roll) for roll in (4, 11)] == [7, 5]


@pytest.mark.parametrize(
    ("name", "notes"),
    [
        ("Full Coverage Helmet, Long Leather Jacket and High Riding Boots (location 3-5,9-14, 16-18)", ""),
        ("Gear", "Locations 3-5; 9-14 and 16-18"),
        ("Gear", "Locs 3 to 5 9-14 & 16-18, 12 kg"),
        ("Helm (Loc. 3-5)", "Coat: Locations 9-14. Boots: Locations 16-18"),
    ],
)
def test_armour_covers_every_range_that_it_lists(name, notes):
    armour = power("ARMOR", tag("NOTES", notes), name=name, pdlevels=6, edlevels=6)
    assert some(fifth(powers=[armour]), "armour rpd") == [{"3-5": 6, "9-14": 6, "16-18": 6}, None]


@pytest.mark.parametrize(
    ("item", "pd", "rpd"),
    [
        (power("ARMOR", pdlevels=4), 6, 4),
        (power("DAMAGERESISTANCE", pdlevels=4), 2, 4),
        (power("DAMAGERESISTANCE", pdlevels=40), 0, 6),
        (power("FORCEWALL", pdlevels=4), 6, None),
        (tag("PD", modifier("RESISTANT"), levels=3), 6, 3),
        (tag("PD", modifier("RESISTANT"), levels=3, add_modifiers_to_base="Yes"), 0, 9),
    ],
)
def test_resistant_defence_is_added_or_converted(item, pd, rpd):
    assert some(character(PD=4, powers=[item]), "pd rpd") == [pd, rpd]


def test_knockback_resistance_is_in_metres():
    heavy = [power("KBRESISTANCE", levels=4)]
    assert [some(build(powers=heavy), "knockback_resistance") for build in (character, fifth)] == [[4], [8]]


def test_what_is_skipped_is_listed_in_a_few_notes():
    perks = [tag("PERK", xmlid=f"X{n}") for n in range(30)]
    result = imported(character(powers=[power("GROWTH", alias="Growth")], perks=perks))
    assert len(result.notes) == 2
    assert noted(result, "game master", "Growth")
    assert noted(result, "not used", "X0", "X29")


@pytest.mark.parametrize("edition", [5, 6])
def test_an_armed_character_fights_a_round(edition):
    assert len(fight_a_round(imported(ARMED), edition=edition).targets("attack")) == 1 + 3


def test_flight_is_read_in_metres_and_the_fastest_counts():
    slot = [tag("MULTIPOWER", xmlid="GENERIC_OBJECT", id=1), power("FLIGHT", levels=30, parentid=1)]
    both = imported(character(powers=[power("FLIGHT", levels=12), *slot]))
    assert (both.keys["flight"], powers_of(both)["Flight"]["gives"]) == (12, {"flight": 30 - 12})
    assert some(fifth(powers=[power("FLIGHT", levels=12)]), "flight") == [24]
    assert some(character(powers=[power("FLIGHT", modifier("GLIDING"), levels=12)]), "flight") == [None]


def test_a_file_pasted_with_no_break_spaces_reads_the_same():
    assert imported(ARMED.replace(" ", "\xa0")) == imported(ARMED)
