"""Small GCA documents."""

from xml.sax.saxutils import escape

from tierce_gurps import RULESET

SCORES = {"ST": 10, "DX": 12, "IQ": 10, "HT": 12, "Will": 10, "Perception": 10, "Hit Points": 10}
SCORES |= {"Fatigue Points": 12, "Basic Speed": 6, "Basic Move": 6, "Dodge": 9, "Basic Lift": 20}


def xml(tag, value):
    """A list repeats its tag, and the key `idkey` is an attribute."""
    if isinstance(value, list | tuple):
        return "".join(xml(tag, one) for one in value)
    if not isinstance(value, dict):
        return f"<{tag}>{escape(str(value))}</{tag}>"
    key = f' idkey="{value["idkey"]}"' if "idkey" in value else ""
    return f"<{tag}{key}>{''.join(xml(*pair) for pair in value.items() if pair[0] != 'idkey')}</{tag}>\r\n"


def trait(name, *modes, modifiers=(), **more):
    return {"name": name, "attackmodes": {"attackmode": modes}, "modifiers": {"modifier": modifiers}} | more


def mode(name, skill, level, damage, **figures):
    dice, _, kind = damage.partition(" ")
    computed = {"skillused": skill, "skillscore": level, "damage": dice, "damtype": kind} | figures
    return {"name": name} | {f"char{key}": value for key, value in computed.items()}


def body(**dr):
    places = {"Torso": 0, "Skull": 2, "Eyes": 0} | {name.replace("_", " "): value for name, value in dr.items()}
    return {"bodyitem": [{"name": name, "dr": value} for name, value in places.items()]}


def document(scores=(), attributes=(), more=(), **lists):
    rows = [{"name": name, "score": score} for name, score in (SCORES | dict(scores)).items()]
    traits = {kind: {"trait": some} for kind, some in ({"attributes": [*rows, *attributes]} | lists).items()}
    character = {"name": "Subject", "body": body(), "traits": traits} | dict(more)
    return f'\ufeff<?xml version="1.0" encoding="utf-8"?>\r\n<gca5 xmlns="gca5">{xml("character", character)}</gca5>'


def load(**parts):
    return RULESET.import_sheet(document(**parts).encode(), "stem")
