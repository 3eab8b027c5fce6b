import pytest

from tests.gurps.importers.gca.documents import body, load, mode, trait
from tests.gurps.importers.helpers import defence, first_roll, noted, read


def test_the_scores_are_those_that_gca_stored():
    scores = {"ST": 13, "Hit Points": 15, "Perception": 14, "Basic Speed": "6,25", "Dodge": 10, "Size Modifier": 1}
    keys = load(scores=scores).keys
    assert [keys[key] for key in ("st", "hp", "per", "speed", "dodge", "sm")] == [13, 15, 14, 6.25, 10, 1]


def test_points_that_are_ticked_off_stay_spent():
    assert read(load(attributes=[trait("Hit Points", {"uses_used": 4}, score=10)])).status.hp == 6


def test_thrust_and_swing_are_the_files_own_at_striking_st():
    table = {"basicdamage": [{"st": st, "thbase": 1, "thadd": st - 12, "swbase": 2, "swadd": 0} for st in (10, 13)]}
    keys = load(scores={"Striking ST": 13}, more={"basicdamages": table}).keys
    assert (keys["thrust"], keys["swing"]) == ("1d+1", "2d")


def test_a_containers_contents_are_weighed_once_and_encumber():
    imported = load(equipment=[trait("Pack", idkey=7, weight=30), trait("Rope", idkey=8, parentkey="k7", weight=25)])
    assert (imported.keys["load"], defence(imported, "dodge")) == (30, 8)


def test_only_the_current_loadout_is_carried_and_worn():
    club = mode("Swing", '"ST:DX"-5', 7, "1d cr", reach=1)
    items = [trait("Cudgel", club, idkey=1, weight=3), trait("Beam", club, idkey=2, weight=90)]
    town = {"name": "Town", "items": {"item": {"idkey": 1}}, "body": body(Torso=3)}
    imported = load(equipment=items, more={"currentloadout": "Town", "loadouts": {"loadout": town}})
    assert ([one["name"] for one in imported.keys["weapons"]], imported.keys["load"]) == (["Cudgel"], 3)
    assert read(imported).sheet.derived.armour("torso").dr == 3 and noted(imported, "loadout", "Beam")


def test_the_traits_of_another_transform_are_left_out():
    forms = {
        "transform": [{"name": name, "items": {"item": {"idkey": key}}} for name, key in (("Man", 1), ("Boar", 2))]
    }
    traits = [trait("Fit", idkey=1), trait("High Pain Threshold", idkey=2)]
    imported = load(advantages=traits, more={"currenttransform": "Man", "transforms": forms})
    assert imported.keys["traits"] == ["Fit"] and noted(imported, "transform", "High Pain Threshold")


@pytest.mark.parametrize(
    ("given", "name"),
    [
        (trait("Combat Reflexes", level=1, calcs={"cost": 15}), "Combat Reflexes"),
        (trait("Troll Hard to Kill", level=3, calcs={"cost": "2/4"}), "Hard to Kill 3"),
        (trait("Fit", level=2, calcs={"cost": "5/15", "levelnames": ",Very Fit"}), "Very Fit"),
        (trait("Rank", level=2, calcs={"levelnames": "[None], Low, High"}), "Rank (High)"),
        (trait("Bad Temper", modifiers=[{"name": "You resist on a roll of 9 or less"}]), "Bad Temper (9)"),
        (trait("Injury Tolerance", modifiers=[{"name": "No Brain"}]), "Injury Tolerance (No Brain)"),
    ],
)
def test_a_trait_is_named_as_the_rules_look_for_it(given, name):
    assert load(advantages=[given], more={"vitals": {"race": "Troll"}}).keys["traits"] == [name]


def test_a_bonus_that_counts_only_sometimes_is_listed():
    bonus = {"targetname": "Dodge", "value": 2, "notes": "against arrows"}
    assert noted(load(advantages=[trait("Wary", conditionals={"bonus": bonus})]), "+2 to Dodge against arrows")


def test_a_technique_goes_with_its_skill():
    rapier = trait("Rapier", mode("Thrust", '"SK:Rapier"', 14, "1d imp", reach=1))
    known = [trait("Rapier", level=14), trait("Feint", nameext="Rapier", type="Tech/H", level=16)]
    assert first_roll(load(skills=known, equipment=[rapier]), "feint Sparrer", "feint") == 16


def test_dr_is_read_by_location_without_the_skulls_own():
    imported = load(more={"body": body(Torso="2+4/2*", Skull="5*", Left_Arm=3, Right_Arm=1, Feet="2*")})
    derived = read(imported).sheet.derived
    parts = ("torso", "skull", "arm", "foot", "eye")
    assert [str(derived.armour(part)) for part in parts] == ["6/4", "3*", "1", "2*", "0"]
    assert noted(imported, "side to side", "arm")


def test_a_body_of_its_own_has_the_files_table_and_dr():
    rows = [("3-8", "Skull", -6), ("9-12", "Torso", 0), ("13", "Left Wing", -2), ("14-15", "Right Wing", -2)]
    lines = [{"roll": roll, "location": name, "penalty": penalty} for roll, name, penalty in (*rows, ("-", "Eyes", -9))]
    more = {"hitlocationtable": {"hitlocationline": lines}, "body": body(Torso=3, Skull=5, Wings=1)}
    imported = load(scores={"Basic Air Move": 14}, more=more)
    sheet = read(imported).sheet
    assert [(part.name, part.roll, part.penalty) for part in sheet.body] == [
        ("skull", "3-8", -6),
        ("torso", "9-12,16,17,18", 0),
        ("wing", "13,14-15", -2),
        ("eye", "", -9),
    ]
    assert (imported.keys["dr"], sheet.air_move) == ({"wing": 1, "all": 3}, 14) and noted(imported, "16, 17, 18")


def test_the_modifiers_of_natural_dr_are_applied_or_brought_up():
    modifiers = [{"name": "Hardened", "level": 2}, {"name": "Ablative"}, {"name": "Directional", "nameext": "Front"}]
    hide = trait("Damage Resistance", modifiers=modifiers, armordata={"chardr": 3, "charlocation": "skin"})
    sheet = read(load(advantages=[hide], more={"body": body(Torso=5, Skull=7)})).sheet
    assert str(sheet.derived.armour("torso")) == "5 hardened=2 ablative=3"
    assert [(one.when, one.text) for one in sheet.reminders] == [("hurt", "Damage Resistance's DR: Directional: Front")]


def test_a_table_with_only_a_humans_parts_gives_no_body():
    lines = [{"roll": "-", "location": name} for name in ("Eye", "Right Arm", "Torso", "Vitals")]
    assert "body" not in load(more={"hitlocationtable": {"hitlocationline": lines}}).keys
