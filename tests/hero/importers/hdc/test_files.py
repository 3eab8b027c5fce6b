"""Encodings, editions, and the files that are declined."""

import pytest

from tests.hero.importers.characters import ARMED, FIFTH, SIXTH, character, fight_a_round, imported, noted, power, tag
from tierce_engine import Refusal
from tierce_engine.data import limits
from tierce_hero.importers.hdc import document
from tierce_hero.importers.hdc.reader import import_sheet
from tierce_table.testing import Fight


@pytest.mark.parametrize("declared", ["UTF-16", "UTF-8", "ISO-8859-1"])
@pytest.mark.parametrize(
    ("encoding", "lead"),
    [(name, lead) for name in ("utf-16-be", "utf-16-le", "utf-8") for lead in ("\ufeff", "", "\r\n  ")]
    + [("cp1252", "")],
)
def test_the_bytes_decide_the_encoding(encoding, lead, declared):
    result = import_sheet(f'{lead}<?xml version="1.0" encoding="{declared}"?>\r\n{ARMED}'.encode(encoding), "")
    assert result.keys["name"] == "Zoë d’Écosse"
    assert result == imported(ARMED)


def test_characters_that_xml_forbids_do_no_harm():
    text = character(name="NAME").replace('NAME"', 'Salt & Iron\x1b&#x7; [b]"')
    assert imported(text).keys["name"] == "Salt & Iron [b]"


def test_a_nameless_character_takes_the_name_of_the_file():
    assert imported(character(name=" ")).keys["name"] == "stem"


@pytest.mark.parametrize("data", [b"", b'{"version": 5}', b"<html></html>", b"\x89PNG\x00\xff", b"<a><CHARACTER/></a>"])
def test_other_files_are_not_this_games(data):
    assert import_sheet(data, "stem") is None


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('<!DOCTYPE CHARACTER [<!ENTITY a SYSTEM "other.hdc">]>' + character(), "DOCTYPE"),
        (character(powers=["<LIST>" * 49 + "</LIST>" * 49]), "limit of 50"),
        (character(powers=[tag("LIST", id=n, parentid=n + 1) for n in range(60)]), "limit of 50"),
        (character()[:300], "line 1: it is cut short"),
        (character().replace("</STR>", "\n</DEX>"), "line 2: mismatched tag"),
        (character("SIZE STR DEX BODY SPD", "builtIn.Vehicle6E.hdt"), "a vehicle.*Import its crew"),
        (character("INT DEX SPD", "builtIn.AI.hdt"), "a computer"),
        (character("BASESIZE BODY DEF", "castle.hdt"), "no CON or STUN"),
        ("<PREFAB><POWERS/></PREFAB>", "a prefab.*Import a character"),
        ("<TEMPLATE><CHARACTERISTICS/></TEMPLATE>", "a template"),
        ("<character/>", "no HERO character"),
    ],
)
def test_what_cannot_be_a_fighter_is_declined_with_the_reason(text, reason):
    with pytest.raises(Refusal, match=reason):
        imported(text)


def test_nesting_up_to_the_engines_limit_is_read():
    assert document.NESTING == limits.NESTING
    assert imported(character(powers=["<LIST>" * 48 + "</LIST>" * 48])).keys["str"] == 10


@pytest.mark.parametrize(
    ("text", "ocv"),
    [
        (character(FIFTH, "builtIn.Heroic6E.hdt", DEX=8), 6),
        (character(SIXTH, "builtIn.Heroic.hdt", DEX=8), 3),
        (character("DEX CON", "builtIn.Heroic.hdt", DEX=8), 6),
        (character("DEX CON", "builtIn.Heroic6E.hdt", DEX=8), 3),
        (character("DEX CON", "", DEX=8).replace("<CHARACTER_I", '<TEMPLATE extends="Normal.hdt"/><CHARACTER_I'), 6),
        (character("DEX CON", "", DEX=8).replace("<CHARACTER_I", '<BASIC_CONFIGURATION TEMPLATE="a"/><CHARACTER_I'), 6),
    ],
)
def test_characteristics_show_the_edition_and_failing_them_the_template(text, ocv):
    assert imported(text).keys["ocv"] == ocv


def test_an_embedded_template_adds_nothing():
    template = tag("TEMPLATE", tag("CHARACTERISTICS", tag("STR", levels=9)), tag("POWERS", power("HKA", levels=1)))
    assert imported(character().replace("</CHARACTER>", f"{template}</CHARACTER>")) == imported(character())


def test_the_oldest_format_has_tags_for_ids_and_option_for_optionid():
    levels = tag("SKILL", xmlid="COMBAT_LEVELS", levels=2, option="HTH")
    maneuver = tag("MANEUVER", alias="Duck", ocv="--", dcv="+5", effect="Dodge, Abort")
    keys = imported(character(STR=3, skills=[levels], martialarts=[maneuver]).replace(' XMLID="STR"', "")).keys
    assert (keys["str"], keys["levels"]) == (13, [{"count": 2, "attacks": ["hth"]}])
    assert keys["maneuvers"] == [{"name": "Duck", "effect": "dodge", "dcv": 5}]


def test_an_automaton_without_stun_fights():
    automaton = power("AUTOMATON", optionid="NOSTUN1")
    result = imported(character("STR DEX BODY OCV SPD PD", "builtIn.Automaton6E.hdt", PD=3, powers=[automaton]))
    assert (result.keys["takes_no_stun"], result.keys["pd"]) == (True, 4)
    assert noted(result, "Not in the file", "CON", "STUN")
    assert len(fight_a_round(result).targets("attack")) == 3


def test_an_encounter_names_a_sheet_and_overrides_its_keys(tmp_path):
    (tmp_path / "zoe.hdc").write_text(ARMED, "utf-16")
    fight = Fight('ruleset = "hero"\n[[fighter]]\nsheet = "zoe.hdc"\nname = "Zoe"\nspd = 5', folder=tmp_path)
    assert (fight["Zoe"].sheet.spd, fight["Zoe"].sheet.dex) == (5, 18)
