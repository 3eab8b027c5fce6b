"""Cutting a stat block into sections and attacks.

A line may wrap anywhere, so words and punctuation decide. The end of a line counts only where they leave it open.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tierce_gurps.importers.draft import Draft
from tierce_gurps.importers.stat_block.attacks import DAMAGE, DICE, TYPE, WEAPON_STATS, Heading
from tierce_gurps.importers.stat_block.scores import MOVES, STAT
from tierce_gurps.importers.stat_block.text import open_brackets

_SECTIONS = {
    "traits": r"Traits|Advantages(?: ?(?:/|and|&) ?Disadvantages)?|Disadvantages|Advs?|Disads?|Perks|Features",
    "skills": r"(?:Combat )?Skills(?: ?(?:/|and|&) ?Techniques)?|Techniques",
    "stats": r"Attributes|Secondary (?:Characteristics|Attributes)|(?:Active )?Defen[sc]es"
    r"|(?:Melee |Ranged )?(?:Attacks|Weapons)",
    "notes": r"Notes?|Description|Tactics(?!:? ?\d)|Background",
    "spells": r"(?:[A-Z][a-z]+(?:ly|al|ic) )?Spells(?: Known)?|Grimoire",
    "other": r"Class|Equipment|Gear|Languages|Quirks|Armou?r|Combat Effectiveness Rating",
}
_SECTION = "|".join(f"(?P<{kind}>{words})" for kind, words in _SECTIONS.items())
_SECTION = rf"(?<![\w/])(?:{_SECTION})\b(?: ?\[-?\d+\])?(?P<colon> ?:)?"
_MORE_STATS = r"(?<=\. )(?=(?:Dodge|Parry|Block|Speed|Basic Speed|HP):? \d)|(?<=\s)(?=(?:Dodge|Parry|Block|DR): )"
_SOON = rf"(?= ?{DICE} ?(?:{TYPE})(?![a-z]))"
_TIMES = r" ?\(?(?:[x×] ?([2-9])|([2-9]) ?[x×])\)?"
_ANCHOR = (
    rf"\((?:skill[ :-]*)?(?P<level>\d{{1,3}})(?!\d|d\b|[x×]\))(?P<remark>[^()]{{0,24}})\)\*?(?P<times>{_TIMES})?"
    rf"(?: ?:|[ ,-]*{_SOON})"
    rf"|(?<=[a-z)])(?: ?- ?| )(?P<bare>\d{{1,2}})(?: ?[:,]| ){_SOON}|(?:(?<=[a-z)])|(?<=[x×][2-9])):{_SOON}"
)
_FIGURES = (DAMAGE, STAT, MOVES, r"(?-i:[a-z)\]])-\d+\b", r"(?<=\d )(?:yards|yds|lbs)\b")
_FIGURES_OF_ATTACKS = tuple(rf"(?<!\w){pattern}" for key, pattern in WEAPON_STATS.items() if key != "ranged")
_CAPITALISED = r"(?<![\w/])[A-Z][\w'/-]*(?: (?:or |of |of the |and )?[A-Z.\d][\w'/-]*)*(?: ?\([^()]*\)| [x×]\d)?"
_NO_NAME = r"(?i)\W*(follow|linked|damage$|dmg$|or\b|plus\b|thrown$)"


class Part(NamedTuple):
    kind: str | Heading
    title: str
    lines: str

    @property
    def text(self) -> str:
        return " ".join(self.lines.split())


class _Mark(NamedTuple):
    """Where a part's title starts, and where its text does."""

    start: int
    end: int
    kind: str | Heading
    title: str


def parts_of(draft: Draft, text: str) -> list[Part]:
    flat = text.replace("\n", " ")
    titles = list(_titles(text, flat))
    marks = [*titles, *_headings(text, flat, titles)]
    marks += [_Mark(*found.span(), "stats", "") for found in re.finditer(_MORE_STATS, flat)]
    kept, section = [_Mark(0, 0, "stats", "")], "stats"
    for mark in sorted(marks, key=lambda mark: mark[:2]):
        if mark.start < kept[-1].end:
            continue
        if isinstance(mark.kind, Heading):
            if section != "stats" and not _attack_out_of_place(text, mark.start, mark.kind, kept[-1]):
                continue
            if re.search(r"\n[A-Z]", text[mark.start : mark.start + len(mark.title)]):
                draft.note("Read as one name, though it stands on two lines", mark.title)
        elif mark.title or (section != "notes" and _fighters_own(flat, mark.start, kept[-1])):
            section = mark.kind
        else:
            continue
        kept.append(mark)
    ends = [mark.start for mark in kept[1:]] + [len(text)]
    return [Part(mark.kind, mark.title, text[mark.end : end].strip()) for mark, end in zip(kept, ends, strict=True)]


def _titles(text: str, flat: str) -> Iterator[_Mark]:
    for found in re.finditer(_SECTION, flat, re.IGNORECASE):
        kind, (start, end) = next(kind for kind in _SECTIONS if found[kind]), found.span()
        before, opens_line = flat[:start].rstrip(), text[start - 1 : start] == "\n"
        if found["colon"]:
            starts_list = opens_line and kind in ("traits", "skills", "spells")
            is_title = found[0][0].isupper() or starts_list or not before[-1:].isalpha()
        else:
            alone = opens_line and re.match(r"\n[A-Z\d]|$", text[end : end + 2]) and before[-1:] not in ";,"
            is_title = found[0][0].isupper() and bool(alone)
        if is_title and not open_brackets(before):
            yield _Mark(start, end, kind, found[kind])


def _fighters_own(flat: str, start: int, previous: _Mark) -> bool:
    """Whether the statistics that begin here are the fighter's, and not a weapon's or a trait's."""
    if open_brackets(flat[:start]) or flat[:start].endswith("Enhanced "):
        return False
    if not isinstance(previous.kind, Heading):
        return previous.kind != "stats"
    own = "Dodge|DR|HP|Speed|Move" + "|Block" * (not re.search(r"(?i)shield|buckler|cloak", previous.title))
    return bool(re.match(rf"(?:(?:Parry|Block):? [^.;,:]{{1,30}}?[.;,]? ){{0,2}}(?:Basic )?(?:{own})\b", flat[start:]))


def _attack_out_of_place(text: str, start: int, heading: Heading, previous: _Mark) -> bool:
    """Among lists and notes, an attack has a level, and begins a sentence or a line or follows another attack."""
    if heading.level is None:
        return False
    if isinstance(previous.kind, Heading) or re.search(r"[.\d]\s$", text[:start]):
        return bool(re.fullmatch(_CAPITALISED, heading.name)) or heading.name.count(" ") < 2
    return bool(re.search(r"[\w)\]]\n$", text[:start])) and heading.name[0].isupper()


def _headings(text: str, flat: str, titles: list[_Mark]) -> Iterator[_Mark]:
    last, width = 0, max(map(len, text.split("\n")))
    opens_line = [text[title.start - 1] == "\n" for title in titles]
    unwrapped = any(opens_line) and all(opens_line) and not re.search(r"\n[^A-Z]", text)
    for found in re.finditer(_ANCHOR, flat, re.IGNORECASE):
        level, title = found["level"] or found["bare"], next((t for t in titles[::-1] if t.end <= found.start()), None)
        earliest = max(last, found.start() - 200, title.end if title else 0)
        in_list = title is not None and title.kind != "stats" and title.end >= last
        start = earliest + _name_start(text[earliest : found.start()], in_list, level is not None)
        start = _past_short_line(text, start, found.start(), width) if unwrapped else start
        name, remark = flat[start : found.start()].strip(" -*"), (found["remark"] or "").strip()
        if not re.search(r"[^\W\d]", name) or re.match(_NO_NAME, name) or len(name) > 90:
            continue
        counted = rf"(?i)(?:(?<=[a-z)] )|(?<=[a-z])(?=\()|^,?){_TIMES}(?: |$)"
        times = next(filter(None, (re.search(counted, one) for one in (name, remark, found["times"] or ""))), None)
        bare_name, remark = (re.sub(counted, "", one).strip() for one in (name, remark))
        heading = Heading(bare_name, int(level) if level else None, remark, int(times[1] or times[2]) if times else 1)
        last = found.end()
        yield _Mark(start, last, heading, name)


def _past_short_line(text: str, start: int, end: int, width: int) -> int:
    """Words at the end of a line are no part of the name below them if its first word would have fitted there."""
    line = text.rfind("\n", 0, start) + 1
    below = re.compile(r"\n[A-Z]\S*").search(text, start, end)
    ended = below and line < start and below.start() == text.find("\n", start) and below.end() - line < 0.8 * width
    return below.start() + 1 if below and ended else start


def _name_start(before: str, in_list: bool, has_level: bool) -> int:
    """Where an attack's name starts in the text before its level: after the last full stop or figure."""
    flat = before.replace("\n", " ").rstrip()
    stop = max((found.end() for found in re.finditer(r"(?<!\bvs)[.;!:] +", flat)), default=0)
    matches = (found for one in (*_FIGURES, *_FIGURES_OF_ATTACKS) for found in re.finditer(one, flat, re.IGNORECASE))
    figure = max((found.end() for found in matches), default=0)
    start = max(stop, figure)
    start += len(re.split(r"[^ ,.*)-]", flat[start:], maxsplit=1)[0])
    ends_item = in_list and figure < stop + (stop == 0) and flat[:stop].rstrip()[-1:] != "."
    # A line that ends in a list's item, in prose or in brackets is over when the next begins with a capital.
    line_end = r"\n(?=[A-Z])" if ends_item else r"(?:(?<![\w'/-])(?!(?:or|of|and|the)\n)[a-z][\w'-]*|\))\n(?=[A-Z])"
    line = max((found.end() for found in re.finditer(line_end, before[start : len(flat)])), default=0)
    if line or figure < stop or re.match(r"[A-Z]|\d[x×]|\.?\d+(?:mm)? [A-Z]", flat[start:]):
        return start + line
    # Prose has run on from the last figure, so the name is only the capitalised words at its end.
    if words := re.search(rf"{_CAPITALISED}$", flat[start:]):
        return start + words.start() + before[start + words.start() : len(flat)].rfind("\n") + 1
    return start if has_level and flat[start:].count(" ") < 3 else len(flat)
