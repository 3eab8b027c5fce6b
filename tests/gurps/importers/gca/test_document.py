import random
import re

import pytest

from tests.gurps.importers.gca.documents import body, document, mode, trait
from tests.gurps.importers.helpers import fight_a_round, noted
from tests.gurps.importers.test_mangled import WORDS
from tierce_engine import Refusal
from tierce_gurps import RULESET
from tierce_gurps.importers.gca import document as reader

WHOLE = document(
    advantages=[trait("Hard to Kill", level=2, calcs={"cost": "2/4", "levelnames": "1,2"}, modifiers=[{"level": 1}])],
    skills=[trait("Rapier", level=14)],
    spells=[trait("Dart", mode("", '"ST:DX"', 12, "~1d imp", rangemax=9), level=12, ref={"class": "Missile"})],
    equipment=[
        trait("Rapier", mode("Thrust", '"SK:Rapier"', 14, "1d imp", parry="0F", parryscore=10), weight=30, count=1),
        trait("Shield", mode("", '"SK:Shield"', 9, "1d cr", blockscore=7, armordivisor=2), armordata={"chardb": 2}),
    ],
    more={"name": "Zoë", "body": body(Torso="4/2*"), "settings": {"applydbtoactivedefenses": 1}},
)


def imported(text, encoding="utf-8"):
    return RULESET.import_sheet(text.encode(encoding, "replace"), "stem")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(WHOLE[1:], "utf-16"), (WHOLE[1:], "cp1252"), (WHOLE.replace("Zoë", "Zoë\x0b&#x1;"), "utf-8")],
    ids=["utf-16", "cp1252", "control codes"],
)
def test_a_file_that_was_saved_again_reads_the_same(text, encoding):
    assert imported(text, encoding).keys == imported(WHOLE).keys


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (WHOLE[:900], "cut short"),
        (WHOLE.replace("</name>", "</nome>", 1), "line 2: mismatched tag"),
        ('<!DOCTYPE gca5 [<!ENTITY a "b">]><gca5>&a;</gca5>', "DOCTYPE"),
        ("<gca5>" + "<a>" * 50 + "</a>" * 50 + "</gca5>", "limit of 50"),
        ("<gca5><character/></gca5>", "no character with computed attributes"),
        ('<root release="Foundry" version="GCA5-14"/>', "own .gca5 file"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        imported(text)


def test_too_many_elements_are_refused(monkeypatch):
    monkeypatch.setattr(reader, "MOST_ELEMENTS", 20)
    with pytest.raises(Refusal, match="limit of 20 XML elements"):
        imported(WHOLE)


def test_a_second_character_is_named():
    assert noted(imported(WHOLE.replace("</gca5>", "<character><name>Twin</name></character></gca5>")), "first", "Twin")


@pytest.mark.parametrize("seed", range(40))
def test_a_character_with_wrong_values_still_fights(seed):
    chance, odd = random.Random(seed), [*WORDS, "-1", "0", "0.5", "-999999999", "999999999"]
    text = re.sub(r"(?<=>)[^<\r]+(?=</)", lambda old: chance.choice(odd) if chance.random() < 0.2 else old[0], WHOLE)
    assert fight_a_round(imported(text)).log()
