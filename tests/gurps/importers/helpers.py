"""Small GCS sheets, and fights for what is imported."""

import json

from tierce_engine import Refusal
from tierce_gurps import RULESET
from tierce_gurps.importers.gcs.character import import_sheet
from tierce_saves.encounter.writing import encounter_text
from tierce_table.testing import Fight

SPARRER = {
    "name": "Sparrer",
    "side": "gym",
    "hp": 500,
    "weapons": [{"name": "Stick", "level": 14, "damage": "1d-3 cr"}],
}
HUMANOID = ("eye", "skull", "face", "leg", "arm", "torso", "groin", "hand", "foot", "neck", "vitals")


def attributes(**given):
    """An attribute given as None is missing, and one given as a pair has its maximum and what is left."""
    usual = {"st": 10, "dx": 12, "iq": 10, "ht": 12, "will": 10, "per": 10, "hp": 10, "fp": 12}
    values = usual | {"basic_speed": 6, "basic_move": 6} | given
    return [
        {"attr_id": name, "calc": {"value": n[0], "current": n[1]} if isinstance(n, tuple) else {"value": n}}
        for name, n in values.items()
        if n is not None
    ]


def body(places=HUMANOID, name="Humanoid", **dr):
    usual = {"skull": {"all": 2}}
    locations = [{"id": one, "slots": 1, "calc": {"dr": (usual | dr).get(one, {"all": 0})}} for one in places]
    return {"body_type": {"name": name, "locations": locations}}


def skill(name, level, **more):
    return {"id": "s1", "name": name, "calc": {"level": level}} | more


def technique(name, level, parent, **more):
    return skill(name, level, id="q1", default={"type": "skill", "name": parent}, **more)


def trait(name, **more):
    return {"id": "t1", "name": name} | more


def mode(skill, level, damage, *, parry=None, block=None, **more):
    calc = {"level": level, "damage": damage, "parry": parry, "block": block}
    calc = {word: value for word, value in calc.items() if value is not None}
    return {"id": "w1", "defaults": [{"type": "skill", "name": skill}], "calc": calc} | more


def item(name, *modes, pounds=0, **more):
    calc = {"extended_weight": f"{pounds} lb"}
    return {"id": "e1", "description": name, "quantity": 1, "equipped": True, "weapons": modes, "calc": calc} | more


def bonus(attribute, amount, **more):
    return {"type": "attribute_bonus", "attribute": attribute, "amount": amount} | more


def sheet(**parts):
    whole = {"version": 5, "id": "A1", "profile": {"name": "Subject"}, "settings": body(), "attributes": attributes()}
    whole |= {"calc": {"basic_lift": "20 lb"}} | parts
    return {word: value for word, value in whole.items() if value is not None}


def load(**parts):
    return import_sheet(json.dumps(sheet(**parts), ensure_ascii=False).encode(), "stem")


def noted(imported, *words):
    return any(all(word in note for word in words) for note in imported.notes)


def entered(imported):
    """A fight in which the imported fighter, called Subject, faces Sparrer."""
    return Fight(encounter_text("gurps", "", {}, [{**imported.keys, "name": "Subject"}, SPARRER]), rules=RULESET)


def read(imported):
    return entered(imported)["Subject"]


def _until_up(fight, name):
    fight.type("start")
    if fight.up != name:
        fight.type("pass")
    return fight


def defence(imported, answer):
    """The number that the fighter rolls against, to defend against an ordinary blow."""
    fight = _until_up(entered(imported), "Sparrer")
    return fight.type(f"attack Subject; {answer} @ 10").targets("defence")[0]


def first_roll(imported, line, kind):
    return _until_up(entered(imported), "Subject").type(line).targets(kind)[0]


def fight_a_round(imported):
    """Each attacks the other, and every question gets its default. One too unskilled to roll passes."""
    fight = entered(imported).type("start")
    for _ in range(40):
        if fight.question:
            fight.type("" if fight.question.default else "10")
        elif fight.scene.fight.clock.round > 1 or not fight.up:
            return fight
        else:
            try:
                fight.type("attack Sparrer" if fight.up == "Subject" else "attack Subject")
            except Refusal as refusal:
                if "below 3" not in str(refusal):
                    raise
                fight.type("pass")
    raise AssertionError(f"the round never ended:\n{fight.log()}")
