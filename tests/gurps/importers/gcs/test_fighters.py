"""Techniques, Strikers, quantities and modes, from a GCS file to the roll."""

from tests.gurps.importers.helpers import defence, first_roll, item, load, mode, read, skill, technique, trait


def test_kicking_bought_up_to_the_full_skill_takes_no_further_penalty():
    kick = mode("Karate", 14, "1d cr", usage="Kick", reach="C,1")
    skills = [skill("Karate", 14), technique("Kicking", 14, "Karate")]
    for listed in (skills, skills[:1]):
        imported = load(skills=listed, traits=[trait("Natural Attacks", weapons=[kick])])
        assert first_roll(imported, "attack Sparrer kick", "attack") == 14


def test_each_mode_keeps_its_own_st_mark():
    swing = mode("Polearm", 12, "2d cut", usage="Swing", strength="10‡", parry="9U")
    thrust = mode("Polearm", 12, "1d imp", usage="Thrust", strength="10†", parry="9")
    modes = read(load(equipment=[item("Pole", swing, thrust)])).sheet.derived.weapons["Pole"].modes
    assert [(one.unready_after_attack, one.parry.unbalanced) for one in modes] == [(True, True), (False, False)]


def test_a_striker_parries_as_a_weapon():
    tail = trait("Crushing Striker (Tail)", weapons=[mode("Brawling", 14, "2d cr", parry="10")])
    assert defence(load(skills=[skill("Brawling", 14)], traits=[tail]), "parry") == 10


def test_thrown_weapons_come_by_quantity():
    thrown = mode("Thrown Weapon", 12, "1d imp", id="W1", range="8/15", shots="T")
    assert read(load(equipment=[item("Dart", thrown, quantity=6)])).sheet.derived.weapons["Dart"].quantity == 6
