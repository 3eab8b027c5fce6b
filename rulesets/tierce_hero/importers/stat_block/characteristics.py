"""The Characteristics of a stat block, from a table in either order or from a run of them on one line."""

import re
from typing import NamedTuple

from tierce_engine import short
from tierce_hero.importers.notes import Notes

_NAMES = "STR|DEX|CON|BODY|INT|EGO|PRE|COM|OCV|DCV|OMCV|DMCV|ECV|MCV|CV|SPD|PD|ED|rPD|rED|REC|END|STUN"
_LONG_NAMES = {
    **{"strength": "STR", "dexterity": "DEX", "constitution": "CON", "intelligence": "INT", "presence": "PRE"},
    **{"comeliness": "COM", "speed": "SPD", "recovery": "REC", "endurance": "END", "bod": "BODY", "stn": "STUN"},
    **{"physical defense": "PD", "energy defense": "ED", "resistant pd": "rPD", "resistant ed": "rED"},
}
_VALUE = r"(?:-?\d{1,6}(?:\.\d)?(?:[/+]\d{1,6}){0,3}r?\*?(?![\w%/+½\"]|\.\d|-(?!\S))|-{1,3}(?!\S)|n/a)"
NAME = re.compile(rf"\b(?:{_NAMES})\b", re.I)
_VALUE_FIRST = re.compile(rf"(?<![\w/+.-])(?P<value>{_VALUE}) ?(?:\(\d{{1,6}}\) )?(?P<name>{_NAMES})\b(?! ?[:=])", re.I)
_NAME_FIRST = re.compile(rf"\b(?P<name>{_NAMES})(?: ?[:=] ?| - | ?)(?P<value>{_VALUE})", re.I)
_WITH_COLON = re.compile(rf"\b(?P<name>{_NAMES}) ?[:=] ?(?P<value>{_VALUE})", re.I)
_PAIR = re.compile(r"\b(OCV|PD|OMCV) ?/ ?(DCV|ED|DMCV):? ?(\d{1,6}) ?/ ?(\d{1,6})", re.I)
_WITH_RESISTANT = re.compile(r"\b([PE]D) ?/ ?r\1:? ?(\d{1,6}) ?/ ?(\d{1,6})", re.I)
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# The words of a table's Notes column. Any other ends a run of Characteristics.
_NOTE_WORDS = re.compile(
    rf"\b(?:{_NAMES}|lift|kg|k?tons?|hth|damage|per|roll|perception|attack|phases?|total|base|characteristics?|cost|"
    r"points|pts|val|char|notes|run|running|swim|swimming|leap|leaping|and)\b",
    re.I,
)


class Figure(NamedTuple):
    text: str
    after: str  # the rest of its line
    leads: bool  # it starts a line, and so is no part of another's notes


def shortened(line: str) -> str:
    """The line with Characteristics by their abbreviations, and pairs such as `PD/ED 6/4` taken apart."""
    line = re.sub(rf"\b[A-Za-z]{{4,12}}(?: Defense)? \(({_NAMES})\)", r"\1", line)
    line = re.sub(
        rf"(?i)\b({'|'.join(_LONG_NAMES)})\b", lambda found: _LONG_NAMES.get(found[1].lower(), found[1]), line
    )
    line = re.sub(rf"(?i)\b({_NAMES})(?=\d)", r"\1 ", line)
    line = _WITH_RESISTANT.sub(r"\1: \2 (\3 r\1)", _PAIR.sub(r"\1: \3 \2: \4", line))
    return re.sub(rf"(?i)(?<=\d)/(?=(?:{_NAMES}):? ?\d)", " ", line)


def as_rows(lines: list[str], notes: Notes) -> list[str]:
    """Rewrite the layouts that keep a value and its name on different lines."""
    bare = [n for n, line in enumerate(lines) if NAME.fullmatch(line)]
    if len(bare) >= 4:  # a cell on each line, as a web page's table pastes
        value_first = bare[0] > 0 and bool(re.fullmatch(_VALUE, lines[bare[0] - 1]))
        starts = {n - value_first for n in bare}
        first, last = min(starts), max(starts) + 2
        cells = "".join(("\n" if n in starts else " ") + lines[n] for n in range(first, min(last, len(lines))))
        # Whole columns, one after another, cannot be paired up with any confidence.
        whole_columns = sum(n + 1 in bare for n in bare) > 1
        return lines if whole_columns else [*lines[:first], *cells.strip().split("\n"), *lines[last:]]
    rows, headings = [], []
    for line in lines:
        words = line.replace(",", " ").split()
        if len(words) >= 3 and all(map(NAME.fullmatch, words)):
            headings = words
        elif headings and len(words) == len(headings):
            rows.append(" ".join(f"{name}: {value}" for name, value in zip(headings, words, strict=True)))
            headings = []
        else:
            if headings:
                notes.add("Headings that do not line up with their values were skipped", " ".join(headings))
            rows.append(line)
            headings = []
    return rows


def _value_first(before: list[re.Match[str]], after: list[re.Match[str]]) -> bool:
    """Which of a line's two readings is meant: in `15 STR 14 DEX` the 14 stands beside both names."""
    if not (before and after) or 0 in (before[0].start(), after[0].start()):
        return bool(before) and not (after and after[0].start() == 0)
    if after[0].start() < before[0].start() and ":" not in after[0][0]:
        return False
    # A table that lost its line ends has a cost after each name, which is not the next one's value.
    costed = len(before) >= 3 and before[0].start() < after[0].start() and after[0].end() < before[1].start()
    return costed or len(before) > len(after)


def _run(line: str) -> list[re.Match[str]]:
    """The Characteristics on one line, in whichever order it puts name and value."""
    line = _BRACKETED.sub(lambda found: " " * len(found[0]), line)
    line = re.sub(r"(?<=\d)( {2,12})(?=[A-Z])", lambda found: " " + "," * (len(found[1]) - 1), line)
    before, after = list(_VALUE_FIRST.finditer(line)), list(_NAME_FIRST.finditer(line))
    found = sorted([*before, *_WITH_COLON.finditer(line)], key=re.Match.start) if _value_first(before, after) else after
    run = found[:1]
    for match in found[1:]:
        gap = _NOTE_WORDS.sub("", line[run[-1].end() : match.start()])
        if re.search(r"[^\W\d]{3}", gap):
            break
        run.append(match)
    return run if len(run) >= 3 or (run and run[0].start() == 0) else []


class Table:
    """Takes a block's opening lines one by one."""

    def __init__(self, notes: Notes) -> None:
        self.notes = notes
        self.figures: dict[str, Figure] = {}

    def take(self, line: str) -> tuple[str, str] | None:
        """What comes before and after the line's Characteristics, or None if it has none."""
        run = _run(line)
        for match in run:
            name, leads = match["name"].lower(), match.start() == 0
            known = self.figures.get(name)
            if known is None or (leads and not known.leads and len(run) < 3):
                self.figures[name] = Figure(match["value"], line[match.end() :], leads)
        if not run:
            return None
        rest = re.sub(r"^ ?\([^()]*\)", "", line[run[-1].end() :])
        return line[: run[0].start()], rest if re.search(r"[^\W\d]{3}", _NOTE_WORDS.sub("", rest)) else ""

    def starts_another(self, line: str) -> bool:
        run = _run(line)
        names = [match["name"].lower() for match in run]
        again = len(self.figures) >= 4 and names[:1] == ["str"] and "str" in self.figures
        return again and "+" not in line[: run[0].end() + 2] and (len(run) >= 3 or " 1" in line[run[0].end() :])

    def value(self, name: str) -> int | None:
        """Of two figures, the second is the powered-up one."""
        figure = self.figures.get(name)
        if figure is None or not re.search(r"\d", figure.text):
            return None
        text = figure.text.rstrip("*r")
        value = sum(int(float(part)) for part in text.split("/")[-1].split("+"))
        if not re.fullmatch(r"-?\d+", text):
            self.notes.add("Taken at full power, as a whole number", f"{name.upper()} {text} as {value}")
        elif other := re.match(r" ?\((\+?\d{1,6})\)", figure.after):
            self.notes.add("Figures in brackets were skipped", f"{name.upper()} {short(other[0])}")
        return value

    def defence(self, name: str, text: str) -> tuple[int, int] | None:
        """The total and its resistant part, if the block states them. `text` is all the lines of the table."""
        figure, number = self.figures.get(name), r"(?:\d{1,6}/){0,3}(\d{1,6})"
        stated = re.search(rf"\btotal:? ?{number} ?{name}\b(?: ?\({number} ?r{name}\))?", text, re.I)
        stated = stated or re.search(rf"\btotal {name}:? ?{number}()", text, re.I)
        if stated and stated[2]:
            return int(stated[1]), int(stated[2])
        if stated:
            return int(stated[1]), self.value(f"r{name}") or 0
        if figure is None or not re.search(r"\d", figure.text):
            return None
        both = re.fullmatch(r"(\d+)([/+])(\d+)(r?)\*?", figure.text)
        if both and both[2] == "+" and both[4]:
            return int(both[1]) + int(both[3]), int(both[3])
        if both and both[2] == "/" and (both[4] or int(both[3]) < int(both[1])):
            self.notes.add("Read as a total and its resistant part", f"{name.upper()} {figure.text}")
            return int(both[1]), int(both[3])
        if inside := re.match(rf" ?\((?:r{name}:? ?{number}|{number} ?(?:r{name}|r|res\w*\.?))\)", figure.after, re.I):
            return self.value(name) or 0, int(inside[1] or inside[2])
        if (extra := self.value(f"r{name}")) is not None:
            self.notes.add("Resistant defence given apart is taken to be on top of the ordinary")
            return (self.value(name) or 0) + extra, extra
        return None
