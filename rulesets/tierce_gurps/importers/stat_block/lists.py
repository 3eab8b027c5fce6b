"""The lists of a stat block: traits, skills and spells."""

import re
from collections.abc import Iterator

from tierce_engine import fold, items_in
from tierce_gurps.character.traits import TRAITS
from tierce_gurps.importers.draft import Draft
from tierce_gurps.importers.spells import add_spell
from tierce_gurps.importers.stat_block.attacks import BODY
from tierce_gurps.importers.stat_block.text import open_brackets
from tierce_gurps.monsters.bodies import BODIES

_SKILL = r"([^\W\d_](?:[^\d()]|\([^()]*\))*?)[ :=\ufffd-]+(\d{1,3})(?![\w+])\*?"
_SHORT_TRAITS = {
    "it": "Injury Tolerance", "hpt": "High Pain Threshold", "lpt": "Low Pain Threshold", "cr": "Combat Reflexes",
    "htk": "Hard to Kill", "hts": "Hard to Subdue", "tbam": "Trained by a Master", "wm": "Weapon Master",
    "ets": "Enhanced Time Sense", "ea": "Extra Attack", "atr": "Altered Time Rate", "mr": "Magic Resistance",
    "er": "Energy Reserve", "pi": "Power Investiture", "ambi": "Ambidexterity", "vuln": "Vulnerability",
    "regen": "Regeneration", "enh": "Enhanced",
}  # fmt: skip
_SHORT_TOLERANCES = {
    "nb": "No Brain", "nv": "No Vitals", "nh": "No Head", "nn": "No Neck", "ne": "No Eyes", "nbl": "No Blood",
    "u": "Unliving", "ul": "Unliving", "unl": "Unliving", "h": "Homogenous", "hom": "Homogenous", "homog": "Homogenous",
    "d": "Diffuse", "dif": "Diffuse", "diff": "Diffuse", "dr": "Damage Reduction",
}  # fmt: skip
_LONG_NAMES = (*TRAITS, *_SHORT_TRAITS.values(), "Damage Resistance", "Supernatural Durability", "Peripheral Vision")
_PROSE = r"^\*|(?<![\w'-])(?!(?:of|to|by|a|the|and|or)\b)[a-z]"


def _items(draft: Draft, text: str) -> list[str]:
    """A list ends with its sentence; a footnote or prose may follow."""
    text = re.sub(r" ?\[[+-]?[\d.*/]{1,8}\]", "", text)
    sentences = items_in(re.sub(r"(?<!\bvs)(?<!\bp)(?<!\bEnh)\. (?=[A-Z*])", "\n", text), "\n")
    items = []
    for place, sentence in enumerate(one.replace("\n", ". ").rstrip(". ") for one in sentences):
        if place and re.search(_PROSE, re.sub(r"\([^()]*\)", "", sentence)):
            draft.keep_as_text(sentence)
        else:
            by_semicolon = items_in(sentence, ";")
            items += by_semicolon if len(by_semicolon) > 1 else items_in(sentence, ",")
    return items


def read_skills(draft: Draft, text: str) -> None:
    for name, level in _levelled(draft, re.sub(r"\b2-?H\b", "Two-Handed", text)):
        draft.skill(name, level)


def read_spells(draft: Draft, text: str) -> None:
    """`Daze-13; Light (14)`, or `Daze and Light, all at 13`. Their figures are those of the table of spells."""
    text = re.sub(r" ?\((\d{1,2})\)", r"-\1", text)
    shared = r"(?i)[ ,;:-]*\(?\b(?:all|each|both) (?:at )?(?:skill |level )?(\d{1,2})\b\)?[ ,;:]*"
    if found := re.search(shared, text):
        names = items_in(re.sub(r",? and ", ", ", re.sub(shared, ";", text)).rstrip(". "), ",;")
        text = "; ".join(name if re.search(r"\d", name) else f"{name}-{found[1]}" for name in names)
    for name, level in _levelled(draft, text):
        add_spell(draft, name, level)


def _levelled(draft: Draft, text: str) -> Iterator[tuple[str, int]]:
    for items in _items(draft, re.sub(r"([ +-]\d{1,2}) (?=[A-Z])", r"\1; ", text)):
        for item in items_in(items, ","):
            yield from _names_and_levels(draft, item)


def _names_and_levels(draft: Draft, item: str) -> Iterator[tuple[str, int]]:
    text = re.sub(r"/TL ?\d*\^?| ?\((?:\w{2,4}/)?(?:E|A|H|VH)\)|^(?:(?:any )?one of|or|and) ", "", item[:400])
    text = re.sub(r" (?:ST|DX|IQ|HT|Per|Will)(?:[+-]\d\b)?(?=[ -]|$)", "", text)
    remarks = re.findall(r"(?<=\d)\*? ?\([^()]*\)", text)
    text = re.sub(r"(?<=\d)\*? ?\([^()]*\)", "", text)
    for name, level in re.findall(_SKILL, text):
        name = re.sub(r"^(?:or|and) ", "", name.strip())
        yield name[:1].upper() + name[1:], int(level)
    if remarks or len(item) > 400 or re.search(r"\w", re.sub(_SKILL, "", text)):
        draft.keep_as_text(item)


def read_traits(draft: Draft, lines: str) -> None:
    text = " ".join(lines.split())
    if not re.search(r"[;,]|\.$", re.sub(r"\([^()]*\)", "", text)):
        text = "; ".join(_one_to_a_line(draft, lines.split("\n")))
    for item in _items(draft, text):
        name = _spelt_out(draft, item.rstrip("*†"))
        counted = re.fullmatch(r"(?i)(.*?[a-z])(?: ?\([x×] ?([1-9])\)| [x×] ?([1-9]))", name)
        if counted and fold(counted[1]).removesuffix("s") in map(fold, TRAITS):
            name = f"{counted[1]} {counted[2] or counted[3]}"
        draft.trait(name)


def _one_to_a_line(draft: Draft, lines: list[str]) -> list[str]:
    """The items of a list with no punctuation, each of which may still have wrapped."""
    items: list[str] = []
    for line in lines:
        if items and len(items[-1]) < 200 and _runs_on(items[-1], line):
            items[-1] += f" {line}"
        else:
            items.append(line)
    if len(items) > 1:
        draft.note("Read as separate traits, since each has its own line", *items)
    return items


def _runs_on(item: str, line: str) -> bool:
    so_far, joined = fold(item), fold(f"{item} {line}")
    known = (name for name in map(fold, _LONG_NAMES) if len(name) > len(so_far))
    if open_brackets(item) or re.search(r"(?::|\b(?:of|to|by|a|the|and|No))$", item):
        return True
    return (
        line[:1] in "([+"
        or bool(re.match(r"\d+\b(?!°)", line))
        or (line[:1].islower() and item[:1].isupper())
        or any(joined.startswith(name) or name.startswith(joined) for name in known)
    )


def _spelt_out(draft: Draft, trait: str) -> str:
    """`IT(NB,NV)` as Injury Tolerance (No Brain; No Vitals), and the like."""
    found = re.match(r"([A-Za-z]{2,5})(?![A-Za-z'-])\.? ?(.*)", trait)
    name = f"{_SHORT_TRAITS[fold(found[1])]} {found[2]}" if found and fold(found[1]) in _SHORT_TRAITS else trait
    if found := re.fullmatch(r"(?i)Injury Tolerance\W*(.+?)\)?", name):
        kinds = [re.sub(r"^[A-Za-z]+\.?(?= ?\d|$)", _tolerance, kind) for kind in items_in(found[1], ",;/")]
        name = f"Injury Tolerance ({'; '.join(kinds)})" if name != trait or kinds != items_in(found[1], ",;/") else name
    if name != trait:
        draft.note("Spelt out", f"{trait} as {name.strip()}")
    return name.strip()


def _tolerance(found: re.Match[str]) -> str:
    return _SHORT_TOLERANCES.get(fold(found[0]), found[0])


def grant_attacks(draft: Draft, counts: dict[str, int]) -> None:
    """`Claws (x2)`, as an attack or a trait, is two attacks a turn."""
    traits = (re.fullmatch(rf"(?i)(.*{BODY}) ?\(?[x×] ?([2-9])\)?", trait) for trait in draft.traits)
    counts = counts | {found[1]: int(found.groups()[-1]) for found in traits if found}
    name, times = max(counts.items(), key=lambda pair: pair[1], default=("", 1))
    if (missing := times - 1 - draft.derived().level("extraattack")) > 0:
        draft.trait("Extra Attack", missing)
        draft.note(f"{name} (x{times}) is taken as {times} attacks a turn, by Extra Attack.")


def read_body(draft: Draft) -> None:
    """A trait such as Quadruped gives the hit location table of that name."""
    names = {fold(trait.partition("(")[0]) for trait in draft.traits}
    winged = "wings" in names or any(re.match(r"(?i)flight.*\bwinged", trait) for trait in draft.traits)
    names |= {"wingedquadruped"} if winged and "quadruped" in names else set()
    if bodies := [name for name in BODIES if fold(name) in names]:
        draft.more["body"] = max(bodies, key=len)
