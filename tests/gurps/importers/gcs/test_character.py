import json

import pytest

from tests.gurps.importers.helpers import (
    attributes,
    body,
    bonus,
    defence,
    fight_a_round,
    first_roll,
    item,
    load,
    noted,
    read,
    sheet,
    skill,
    technique,
    trait,
)
from tests.gurps.importers.helpers import mode as way
from tierce_engine import Refusal
from tierce_gurps.importers.gcs.character import import_sheet

RAPIER = item("Rapier", way("Rapier", 14, "1d-1 imp", parry="10F"))


def test_a_plain_sheet_is_written_in_few_keys():
    imported = load(attributes=attributes(per=13), skills=[skill("Rapier", 14)], equipment=[RAPIER])
    assert imported.keys == {
        "name": "Subject",
        **{"st": 10, "dx": 12, "iq": 10, "ht": 12, "hp": 10, "per": 13},
        "skills": {"Rapier": 14},
        "weapons": [{"name": "Rapier", "skill": "Rapier", "damage": "1d-1 imp", "parry": "0F"}],
    }
    assert imported.notes == ("Starts with Rapier in hand.",)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_accents_survive_any_encoding(encoding):
    text = json.dumps(sheet(profile={"name": "Zoë d’Été"}), ensure_ascii=False, indent=1).replace("\n", "\r\n")
    assert import_sheet(text.encode(encoding), "stem").keys["name"] == "Zoë d’Été"


def test_a_nameless_sheet_takes_the_files_name():
    assert load(profile={}).keys["name"] == "stem"


def test_a_wounded_sheet_starts_wounded_with_its_full_dodge():
    imported = load(attributes=attributes(hp=(10, 2), fp=(12, 9)), calc={"dodge": [5, 4, 3, 2, 1]})
    fighter = read(imported)
    assert (fighter.status.hp, fighter.status.fp, fighter.sheet.derived.dodge) == (2, 9, 9)
    assert noted(imported, "HP 2 of 10")
    assert defence(imported, "dodge") == 5  # halved once, by the rules


@pytest.mark.parametrize("fp", [None, (0, 0)])
def test_no_fatigue_means_never_tiring_and_full_lift(fp):
    lift = "20 lb" if fp is None else "5 lb"
    imported = load(attributes=attributes(fp=fp), calc={"basic_lift": lift}, equipment=[item("Sack", pounds=18)])
    derived = read(imported).sheet.derived
    assert (derived.fp, derived.encumbrance) == (0, 0)


def test_a_bodiless_creature_loads_and_fights():
    imported = load(attributes=attributes(st=0, iq=0, hp=0, dx=None), calc={"basic_lift": "0 lb"}, settings={})
    assert noted(imported, "HP 0") and noted(imported, "taken as 10", "DX") and noted(imported, "no DR")
    assert fight_a_round(imported).targets("attack")


def test_a_number_out_of_range_is_brought_in_and_noted():
    imported = load(attributes=attributes(st=2_000_000, will=-3), skills=[skill("Stealth", 900)])
    assert (imported.keys["st"], imported.keys["will"], imported.keys["skills"]["Stealth"]) == (10_000, 0, 200)
    assert noted(imported, "Will -3 to 0", "Stealth 900 to 200")


def test_size_counts_active_bonuses_by_level():
    traits = [
        trait("Growth", levels=2, features=[bonus("sm", 1, per_level=True)]),
        trait("Giant", disabled=True, children=[trait("Tall", features=[bonus("sm", 5)])]),
        trait("Puff Up", features=[bonus("sm", 7, switchable=True)]),
    ]
    assert load(profile={"SM": 1}, traits=traits).keys["sm"] == 3


def test_a_dodge_attribute_replaces_speed():
    assert defence(load(attributes=attributes(dodge=12)), "dodge") == 12


@pytest.mark.parametrize(
    ("lift", "weight", "level"),
    [("20 lb", "20 lb", 0), ("20 lb", "336 oz", 1), ("10 kg", "25 kg", 2), ("1,280 lb", "1 tn", 1)],
)
def test_encumbrance_follows_the_files_basic_lift(lift, weight, level):
    pack = item("Pack", equipped=False, calc={"extended_weight": weight})
    assert read(load(calc={"basic_lift": lift}, equipment=[pack])).sheet.derived.encumbrance == level


def test_a_house_damage_table_is_kept():
    keys = load(calc={"thrust": "1d-2", "swing": "1d+2"}).keys
    assert (keys.get("thrust"), keys["swing"]) == (None, "1d+2")


@pytest.mark.parametrize(
    "feint",
    [
        technique("Feint", 16, "Rapier"),
        technique("Feint (Rapier)", 16, "Rapier"),
        technique("Feint", 16, {"compare": "is", "qualifier": "Rapier"}),
        technique("Feint", 16, "@Melee Skill@", replacements={"Melee Skill": "Rapier"}),
        technique("Feint", 16, "@Melee Skill@"),
    ],
)
def test_feint_is_found_however_its_skill_is_named(feint):
    skills = [{"id": "S1", "name": "Fencing", "children": [feint, skill("Rapier", 14)]}]
    assert first_roll(load(skills=skills, equipment=[RAPIER]), "feint Sparrer", "feint") == 16


def test_a_feint_past_its_limit_is_capped():
    imported = load(skills=[skill("Rapier", 14), technique("Feint", 21, "Rapier")], equipment=[RAPIER])
    assert first_roll(imported, "feint Sparrer", "feint") == 18
    assert noted(imported, "21 counts as 18")


def test_a_spell_is_not_mistaken_for_a_skill():
    keys = load(spells=[{"id": "p1", "name": "Staff", "calc": {"level": 17}}]).keys
    assert "skills" not in keys and keys["spells"] == {"Staff": 17}


@pytest.mark.parametrize(
    "traits",
    [
        [trait("Injury Tolerance", modifiers=[{"name": "Homogeneous"}, {"name": "Diffuse", "disabled": True}])],
        [trait("Injury Tolerance (Homogenous, No Blood)")],
        [trait("Golem", children=[trait("Homogeneous")])],
    ],
)
def test_injury_tolerance_is_read_in_each_form(traits):
    derived = read(load(traits=traits)).sheet.derived
    assert derived.has("homogenous") and not derived.has("diffuse")


def test_traits_are_matched_on_the_start_of_the_name():
    traits = [
        trait("Fit, Very"),
        trait("Weapon Master: Swords"),
        trait("Hard to Kill", levels=1, calc={"current_level": 3}),
        trait("Extra Attack 2", levels=2),
        trait("Hard to Subdue", can_level=True),
        trait("High Pain Threshold", disabled=True),
    ]
    derived = read(load(traits=traits)).sheet.derived
    assert (derived.fit, derived.master, derived.level("hardtokill"), derived.level("extraattack")) == (2, True, 3, 2)
    assert not derived.level("hardtosubdue") and not derived.has("highpainthreshold")


def test_dr_by_type_is_a_difference_and_the_skulls_own_is_not_doubled():
    settings = body(torso={"all": 5, "crushing": -2, "piercing": 3, "cold": 4}, skull={"all": 6})
    imported = load(settings=settings)
    derived = read(imported).sheet.derived
    assert [derived.armour("torso").versus(kind) for kind in ("cut", "cr", "pi+")] == [5, 3, 8]
    assert (derived.armour("skull").dr, derived.armour("vitals").dr) == (4, 0)
    assert derived.armour("torso").versus("burn", ("cold",)) == 9


def test_armour_is_flexible_only_where_every_layer_is():
    def layer(name, notes, *places):
        return item(name, local_notes=notes, features=[{"type": "dr_bonus", "locations": places, "amount": 2}])

    equipment = [layer("Mail", "Flexible", "torso", "arm"), layer("Breastplate", "", "torso")]
    derived = read(load(settings=body(torso={"all": 4}, arm={"all": 2}), equipment=equipment)).sheet.derived
    assert (derived.armour("torso").flexible, derived.armour("arm").flexible) == (False, True)


def test_a_body_without_a_torso_uses_its_largest_part():
    settings = body(("stalk", "blob"), "Ooze", blob={"all": 3})
    settings["body_type"]["locations"][1]["slots"] = 12
    imported = load(settings=settings)
    assert imported.keys["dr"] == {"stalk": 0, "all": 3}
    assert noted(imported, "no torso", "blob") and [part["name"] for part in imported.keys["body"]] == ["stalk", "blob"]


def test_an_early_version_2_sheet_is_read_by_its_own_keys():
    club = {"type": "melee_weapon", "id": "W9", "calc": {"level": 12, "damage": "1d+1 cr", "parry": "No"}}
    rocks = {"type": "equipment", "description": "Rock", "quantity": 3, "weight": "7 lb"}
    weapon = {"type": "equipment", "description": "Club", "quantity": 1, "equipped": True, "weapons": [club]}
    imported = load(
        version=2,
        type="character",
        calc=None,
        settings={"hit_locations": body(torso=3, skull=2)["body_type"]},
        advantages=[
            trait("Enhanced Dodge", type="advantage", levels="2", features=[bonus("dodge", 1, per_level=True)])
        ],
        skills=[skill("Stealth", 13, id="q-uuid", type="skill")],
        equipment=[
            {"type": "equipment_container", "description": "Bag", "equipped": True, "children": [rocks, weapon]}
        ],
    )
    derived = read(imported).sheet.derived
    assert (derived.dodge, derived.encumbrance, derived.armour("torso").dr, derived.skill("Stealth")) == (11, 1, 3, 13)
    assert derived.weapons["Club"].melee and not derived.weapons["Club"].parry.possible


def test_a_newer_version_loads_with_a_warning():
    imported = load(version=6, attributes=[*attributes(sanity=9), {"attr_id": "divider"}])
    assert noted(imported, "version 6") and noted(imported, "sanity") and not noted(imported, "divider")


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ('{"type": "character", "version": 1, "ST": 12, "DX": 10, "profile": {}}', "last GCS 4"),
        ('<?xml version="1.0"?><character version="5"><profile/></character>', "last GCS 4"),
        ('{"version": 5, "id": "B1", "traits": []}', "template"),
        ('{"version": 4, "type": "template", "profile": {}}', "template"),
        ('{"version": 5, "rows": []}', "library list"),
        ('{"version": 2, "profile": {}, "attributes": [{"attr_id": "st", "adj": 2}]}', "save it in GCS 5"),
        ('{"version": 5,\n"profile": {"na', "line 2"),
        ('{"version": 5, "traits": ' + "[" * 50 + "]" * 50 + "}", "limit of 50"),
        ('{"version": 5, "traits": ' + "[" * 100_000, "limit of 50"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_a_fighter_is_declined_with_the_remedy(text, remedy):
    with pytest.raises(Refusal, match=remedy):
        import_sheet(text.encode(), "stem")


def test_nesting_up_to_the_limit_is_allowed():
    assert load(extra=json.loads("[" * 49 + "]" * 49)).keys["dx"] == 12


@pytest.mark.parametrize(
    "data", [b"", b"\x89PNG\r\n", b'<CHARACTER version="6.0"/>', b'{"name": "app", "version": "1.0"}', b"[1]"]
)
def test_other_files_are_left_to_other_games(data):
    assert import_sheet(data, "stem") is None
