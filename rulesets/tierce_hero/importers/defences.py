"""Resistant defences: which add up, and which are pieces of armour that cover a few locations each."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from tierce_hero.combat.injury.hit_locations import covered
from tierce_hero.importers.notes import Notes

SITUATIONAL = re.compile(r"\bonly (?:works |protects |applies )?(?:vs|versus|against|to|for)\b(?! loc)[^;]*", re.I)

_SPAN = r"\d\d?(?: ?(?:-|to) ?\d\d?)?(?![\d/-]| ?(?:r?[PE]D|DEF|END|Active|kg|Charges?)\b)"
_LOCATIONS = re.compile(rf"\bloc(?:ation)?s?\b[ .:#(]*({_SPAN}(?:(?:,? and | ?[,;&+] ?| ){_SPAN})*)", re.I)
_PIECES = {"3-5": r"helm(?:et)?|cap|coif", "6": r"gauntlets?|gloves?", "15-16": r"greaves?", "17-18": r"boots?"}


class Protection(NamedTuple):
    name: str
    pd: int
    ed: int
    remarks: str = ""  # any text that may give its locations, its uncut name included
    worn: bool = False
    hardened: bool = False


def _spans(piece: Protection, notes: Notes) -> list[str]:
    """The locations that a piece covers. None at all means the whole body."""
    if listed := _LOCATIONS.findall(piece.remarks):
        spans = [re.sub(r" ?(?:-|to) ?", "-", span) for span in re.findall(_SPAN, ", ".join(listed))]
        if all(map(covered, spans)):
            return [re.sub(r"\b0", "", span) for span in spans]
        notes.add("Taken to cover everything, since the locations are not from 3 to 18", piece.name)
        return []
    if not piece.worn or re.search(r"armou?r|suit|mail|plate|\bwith\b|\band\b|&", piece.name, re.I):
        return []
    spans = [span for span, words in _PIECES.items() if re.search(rf"\b(?:{words})\b", piece.name, re.I)]
    if spans:
        notes.add("Locations guessed from the name", f"{piece.name} ({', '.join(spans)})")
    return spans


def lists_locations(text: str) -> bool:
    return bool(_LOCATIONS.search(text))


def resistant_keys(pieces: Sequence[Protection], notes: Notes) -> dict[str, Any]:
    """`rpd`, `red` and `armour`."""
    armour: dict[str, int] = {}
    suits: list[Protection] = []
    whole: list[Protection] = []
    for piece in pieces:
        spans = _spans(piece, notes)
        for span in spans:
            armour[span] = max(armour.get(span, 0), piece.pd)
        if not spans:
            (suits if piece.worn else whole).append(piece)
        elif piece.pd != piece.ed:
            notes.add("Armour by location has one value, so PD stands for ED", f"{piece.name} ({piece.pd}/{piece.ed})")
    if suits:
        best = max(suits, key=lambda piece: piece.pd + piece.ed)
        for piece in suits:
            if piece is not best:
                notes.add("Only the best suit of armour counts, so not", piece.name)
        whole.append(best)
        # A helmet takes the suit's place on the head; it is not worn on top.
        armour = {span: value - best.pd for span, value in armour.items() if value > best.pd}
    return {"rpd": sum(one.pd for one in whole), "red": sum(one.ed for one in whole), "armour": armour}
