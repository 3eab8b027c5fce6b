from tests.gurps.importers.gca.documents import load, mode, trait
from tests.gurps.importers.helpers import read


def weapons(**parts):
    return {one.name: one for one in read(load(**parts)).sheet.weapons}


def test_an_innate_attack_has_its_own_name_area_and_cost():
    modifiers = [
        {"name": "Cone", "level": 3, "cost": "+60%/+70%"},
        {"name": "Costs Fatigue", "level": 2, "cost": "-5%/-10%"},
    ]
    shot = mode("", '"ST:DX"', 12, "3d burn", rangemax=10)
    breath = weapons(advantages=[trait("Burning Attack", shot, nameext="Breath", modifiers=modifiers)])["Breath"]
    assert (breath.area, breath.fp) == ("cone 3", 2)


def test_a_follow_up_goes_with_its_carrier():
    modifiers = [
        {"name": "Follow-Up", "nameext": "Fangs"},
        {"name": "Resistible", "level": 2, "levelnames": "HT-5,HT-4"},
    ]
    venom = trait("Toxic Attack", mode("", "", 0, "2d tox"), modifiers=modifiers)
    found = weapons(attributes=[trait("Bite", mode("Bite", '"ST:DX"', 12, "1d imp"))], advantages=[venom])
    assert list(found) == ["Bite"]
    assert [(str(one.damage), one.resist) for one in found["Bite"].follow_up] == [("2d tox", "HT-4")]


def test_a_weapons_second_mode_may_follow_its_first():
    dart = trait("Dart", mode("Shot", '"ST:DX"', 12, "1d pi-", rangemax=20), mode("Follow-up", "", 0, "1d tox"))
    assert [str(one.damage) for one in weapons(equipment=[dart])["Dart"].follow_up] == ["1d tox"]


def test_an_affliction_is_harder_to_resist_by_its_level():
    gaze = mode("", '"ST:DX"', 12, "HT-2 aff", rangemax=100)
    given = trait("Affliction", gaze, nameext="Gaze", level=3, modifiers=[{"name": "Paralysis"}])
    found = weapons(advantages=[given])["Gaze"]
    assert (found.affliction, found.resist) == ("paralysis", "HT-2")
