"""A printed power, put into the form in which Hero Designer would have stored it."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from tierce_engine import items_in
from tierce_hero.importers.draft import Draft
from tierce_hero.importers.item import Item

# The first that fits wins.
_MODIFIERS = {
    "AVAD": r"AVAD|attack versus alternate defen[cs]e",
    "AVLD": r"AVLD|attack versus limited defen[cs]e",
    "NND": r"NND|no normal defen[cs]e",
    "ACV": r"ACV|alternate combat value",
    "BOECV": r"BOECV|based on (?:ECV|ego combat value)",
    "AOE": r"area of effect|area effect|AoE",
    "EXPLOSION": r"explosion",
    "AUTOFIRE": r"autofire",
    "ARMORPIERCING": r"armou?r[- ]piercing|(?<!\d )AP",
    "PENETRATING": r"penetrating",
    "REDUCEDPENETRATION": r"reduced penetration",
    "REDUCEDNEGATION": r"reduced negation",
    "DECREASEDSTUNMULTIPLIER": r"decreased STUN mult\w*|-\d STUN ?(?:mult\w*|x)",
    "INCREASEDSTUNMULTIPLIER": r"increased STUN mult\w*|\d STUN ?(?:mult\w*|x)",
    "DOUBLEKB": r"double (?:knockback|KB)|does x\S+(?: \S+)? knockback",
    "NOKB": r"no (?:knockback|KB)",
    "NORANGEMODIFIER": r"no range mod\w*|line of sight",
    "NORANGE": r"no range",
    "RANGEBASEDONSTR": r"range based on STR",
    "LIMITEDRANGE": r"limited range",
    "RANGED": r"^ranged(?= ?\(|$)",
    "DOESBODY": r"does BODY",
    "STUNONLY": r"STUN only",
    "NOSTRBONUS": r"no STR bonus|(?:cannot|doesn.t|does not) add",
    "CONTINUOUS": r"^continuous|^constant",
    "DAMAGESHIELD": r"damage shield",
    "AFFECTSDESOLID": r"affects desolid\w*",
    "AFFECTSPHYSICALWORLD": r"affects physical world",
    "PERSONALIMMUNITY": r"personal immunity",
    "REDUCEDEND": r"reduced end\w*|^(?:½|1/2|half|0|zero) END",
    "INCREASEDEND": r"increased end\w*|^x\d+ END",
    "COSTSEND": r"costs end\w*",
    "CHARGES": r"charges?|^\d+ shots",
    "ACTIVATIONROLL": r"activation",
    "REQUIRESASKILLROLL": r"requires an? [\w :]{0,30}roll|RSR",
    "FOCUS": r"[OI][AI]F",
    "CONCENTRATION": r"concentration",
    "EXTRATIME": r"extra time",
    "NONPERSISTENT": r"nonpersistent",
    "DELAYEDRETURNRATE": r"delayed (?:return|fade) rate",
    "EXPANDEDEFFECT": r"expanded effect|\w+ (?:characteristics|powers) simultaneously",
    "ONLYTOSTARTING": r"only (?:restores )?to starting",
    "TAKESNODAMAGE": r"takes no damage from (?:all )?attacks",
    "BOTHDAMAGE": r"entangle and character both take damage",
    "SIDEEFFECTS": r"side effects?",
    "DAMAGEOVERTIME": r"damage over time",
    "HANDTOHANDATTACK": r"^hand-to-hand attack(?= ?\(-)",
    "REALWEAPON": r"real weapon",
    "REALARMOR": r"real armou?r",
    "MASS": r"^(?:normal|half|double) mass",
    "ZEROPHASE": r"zero[- ]phase",
    "HALFPHASE": r"half[- ]phase action",
    "NOSKILLROLL": r"no skill roll",
    "NOFIGURED": r"no figured",
    "OIHID": r"only in (?:heroic|alternate) id\w*|OI[HA]ID",
    "INVISIBLE": r"invisible power effects|IPE",
    "UOO": r"usable (?:as|by|on)",
    **{
        words.replace(" ", "").upper(): f"^{words}"
        for words in (
            *("always on", "self only", "beam", "hardened", "impenetrable", "ablative", "persistent", "linked"),
            *("cosmic", "gliding", "inherent", "visible", "perceivable", "unified power", "indirect", "uncontrolled"),
        )
    },
}
_ADDERS = {
    "NONSELECTIVETARGET": r"non-?selective",
    "SELECTIVETARGET": r"(?<!non-)selective",
    "ACCURATE": r"accurate",
    "EXPLOSION": r"explosion",
    "THINCONE": r"thin|narrow",
    "DAMAGESHIELD": r"damage shield",
    "NND": r"NND|all or nothing",
    "JAMMED": r"jammed",
    "BURNOUT": r"burnout",
    "EVERYPHASE": r"each phase|every phase",
    "CONTINUING": r"continuing",
    "BOOSTABLE": r"boostable",
    "MOBILE": r"mobile",
    "CLIPS": r"clips",
}
_HAS_ADDERS = ("AOE", "AVAD", "CHARGES", "ACTIVATIONROLL", "REQUIRESASKILLROLL")
_USUAL_VALUES = {"NND": 1, "AVLD": 1.5, "AUTOFIRE": 0.5, "EXPLOSION": 0.5, "CONTINUOUS": 1, "DOESBODY": 1}
_FRACTIONS = {"¼": 0.25, "1/4": 0.25, "½": 0.5, "1/2": 0.5, "¾": 0.75, "3/4": 0.75}
_VALUE = re.compile(r"(?<=[(; ])([+-])(?=[\d¼½¾])(\d(?!/))? ?(¼|½|¾|1/4|1/2|3/4)?\)")
_POINTS = re.compile(r"\((\d{1,4}) Active Points\)|\((?:Real|Total) Cost:? \d+\)", re.I)
_SHAPES = {"HEX": "one hex", "CONE": "cone", "LINE": "line", "SURFACE": "surface", "ANY": "any area|areas"}
# Figures that the reader of the power itself takes from the text.
_FIGURES = re.compile(
    r"(?:[+-]?[\d½./-]+ ?(?:d6|m\b|\"|%|K\b|N\b)?|\b(?:r?[PE]D|DEF|BODY|[OD]CV|RMod|END|STR|Min\w*|DCs?|"
    r"physical|energy|resistant|killing|normal|loc\w*|vs|versus|against|with|w|incl\w*|and|range|points?|pips?|HKA|HA|K|N)\b|\W)++"
    r"|standard effect.*|.*\breserve\b.*",
    re.I,
)


class Entry(NamedTuple):
    """One ability of a stat block."""

    text: str
    gear: bool = False
    slot: str = ""  # the letter after its cost, or 1 if it is only numbered
    end: int | None = None
    opens: bool = False  # it is the first under its heading
    parent: Item | None = None  # its framework or compound power


def modifier_id(text: str) -> str:
    """Its name comes before its brackets."""
    name = re.sub(r"(?<=.)\((?![+-]).*", "(", text[:200])
    return next((xmlid for xmlid, words in _MODIFIERS.items() if _has(words, name)), "")


def _has(words: str, text: str) -> bool:
    return bool(re.search(rf"(?<![a-z])(?:{words})(?![a-z])", text, re.I))


def printed_item(xmlid: str, entry: Entry, draft: Draft, modifiers: str, **attributes: object) -> Item:
    """`modifiers` is the part of the entry that lists them."""
    element = Element("POWER", {"XMLID": xmlid} | {name.upper(): str(value) for name, value in attributes.items()})
    if (points := _POINTS.search(entry.text)) and points[1]:
        element.set("PRINTED_POINTS", points[1])
    if re.search(r"(?i)standard effect", entry.text):
        element.set("USESTANDARDEFFECT", "Yes")
    if re.search(r"(?i)\bEND(?:urance)? Reserve\b", modifiers):
        element.set("USE_END_RESERVE", "Yes")
    if entry.slot in ("u", "f"):
        element.set("ULTRA_SLOT", "Yes")
    for piece in items_in(_POINTS.sub("", modifiers), ",;"):
        _add_modifier(element, re.sub(r"(?i)^all slots ", "", piece.strip(" .")))
    return Item(element, draft.notes, "EQUIPMENT" if entry.gear else "", entry.parent)


def _add_modifier(power: Element, text: str) -> None:
    xmlid, printed = modifier_id(text), _VALUE.search(text)
    if not text or (not xmlid and not printed and _FIGURES.fullmatch(text[:200])):
        return
    value = _USUAL_VALUES.get(xmlid, 0)
    if printed:
        value = (int(printed[2] or 0) + _FRACTIONS.get(printed[3], 0)) * (-1 if printed[1] == "-" else 1)
        text = re.sub(r"[;, ]*\)$", ")", text[: printed.start()] + ")").removesuffix("()").strip()
    inside = re.search(r"\((.*)\)", text)
    modifier = SubElement(power, "MODIFIER", XMLID=xmlid or "MODIFIER", BASECOST=str(value), ALIAS=text)
    modifier.set("OPTION_ALIAS", text)
    if xmlid in ("AVAD", "AVLD", "NND", "LINKED"):
        said = re.sub(r"(?i)[;, ]*\b(?:NND|all or nothing)\b[;, ]*", "", inside[1] if inside else "")
        modifier.set("OPTION_ALIAS", said)
    if levels := re.search(r"(?i)\bx(\d)\b|(\d) (?:(?:in|de)creased |levels? |STUN)|negation \((\d\d?)", text):
        modifier.set("LEVELS", levels[1] or levels[2] or levels[3])
    for adder, words in _ADDERS.items() if xmlid in _HAS_ADDERS else ():
        if _has(words, text) and (adder, xmlid) != ("EXPLOSION", "CHARGES"):
            SubElement(modifier, "ADDER", XMLID=adder, ALIAS=adder.title(), OPTION_ALIAS=_adder_option(adder, text))
    # In an area's brackets, whatever follows its shape is an adder.
    for other in re.split(r"[,;]", inside[1])[1:] if inside and xmlid == "AOE" else ():
        if not any(_has(words, other) for words in (*_ADDERS.values(), "wide|tall|long")):
            SubElement(modifier, "ADDER", XMLID="ADDER", ALIAS=other)
    if xmlid == "CHARGES" and (count := re.search(r"(?i)(\d{1,4}) (?:(?!clips)[a-z]+ ){0,3}(?:charge|shot)", text)):
        modifier.set("OPTION_ALIAS", count[1])
    if xmlid == "AOE":
        _set_area(modifier, text)


def _adder_option(adder: str, text: str) -> str:
    found = {"CLIPS": r"(\d+) clips", "CONTINUING": r"lasting ([^;()]+)"}.get(adder)
    return match[1] if found and (match := re.search(found, text, re.I)) else ""


def _set_area(modifier: Element, text: str) -> None:
    shape = next((shape for shape, words in _SHAPES.items() if _has(words, text)), "RADIUS")
    modifier.set("OPTIONID", shape)
    size = re.search(r"(?i)(\d{1,5}) ?(m\b|\"|(?=2m areas|hexes))", text)
    in_metres = 2 if size and size[2] == '"' and shape != "ANY" else 1
    if size or shape == "HEX":
        metres = str(int(size[1]) * in_metres if size else 1)
        modifier.attrib |= {"PRINTED_SIZE": metres, "LEVELS": metres}
    if wide := re.search(r"(?i)(\d{1,3}) ?m wide", text):
        SubElement(modifier, "ADDER", XMLID="DOUBLEWIDTH", LEVELS=wide[1])


def printed_end(entry: Entry) -> dict[str, int]:
    """The figure in the END column, or one in the text."""
    said = re.search(r"(?i)(?<![\w/+])(\d{1,3}) END\b|\bEND:? (\d{1,3})\b(?!½| 1/2)", entry.text)
    if entry.end is not None:
        return {"printed_end": entry.end}
    return {"printed_end": int(said[1] or said[2])} if said else {}


def after_head(text: str) -> str:
    """What follows the first comma or semicolon outside brackets."""
    return ", ".join(items_in(text, ",;")[1:])


def bracketed(text: str) -> str:
    """What the first part of some text has in brackets, and any modifiers among its other words."""
    head = _POINTS.sub("", next(iter(items_in(text, ",;")), ""))
    inside = [found for found in re.findall(r"\(([^()]*)\)", head) if not _VALUE.fullmatch(f"({found})", 1)]
    bare = re.sub(r"\([^()]*\)", " ", head)
    if modifier_id(bare) in ("NND", "AVAD", "AVLD"):  # the brackets name its defence
        return (
            head[head.lower().find(modifier_id(bare).lower()) :] if modifier_id(bare).lower() in head.lower() else head
        )
    return ", ".join(inside + [found[0] for words in _MODIFIERS.values() if (found := _word(words, bare))])


def _word(words: str, text: str) -> re.Match[str] | None:
    return re.search(rf"(?:(?<!\S)[+-]?\d+ )?(?<![a-z])(?:{words})(?![a-z])(?: \d+-?)?", text, re.I)
