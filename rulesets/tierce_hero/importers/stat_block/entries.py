"""A stat block's lines, regrouped into one entry for each ability."""

import re

from tierce_hero.importers.stat_block.attacks import maneuver_row
from tierce_hero.importers.stat_block.modifiers import Entry, modifier_id
from tierce_hero.importers.stat_block.powers import opens_power

_COST = re.compile(r"\d{1,3}([ufmv])? (\d{1,2}\) )?(?![PE]D\b|r[PE]D\b|DEF\b|(?:1/2|½) ?d6|(?:levels?|CSLs?)\b)", re.I)
_END_COLUMN = re.compile(r"(?<!min)(?<!mum)(?<!END)(?<![:,]) (?:(\d{1,2})|\[\d+\w{0,3}\])$", re.I)
_MODIFIER = re.compile(
    r"(?:[OI][AI]F|AP|NND|STR Min|Armou?r[- ]Piercing|Real (?:Weapon|Armou?r)|Reduced|Hardened|Resistant(?! Prot)|"
    r"Physical|Energy(?! Blast)|No |STUN Only|Autofire|Penetrating|Area Of|Only|Loc|vs|Activation|Requires|Abort|"
    r"Target Falls|"
    r"You Fall|Must Follow|Ranged?\b|\d+ (?:END|Charges?|shots)|[+-]\d+ (?:OCV$|RMod|(?:Increased )?STUN)|\d+%|"
    r"\d\d?(?:-\d\d?)?\)?$|(?:1/2|½) Phase|[+-]\d+ DCV$)|[^:]*\((?:[^()]*; ?)?[+-][\d¼½¾/ ]+\)$",
    re.I,
)
_MODIFIABLE = re.compile(r"d6|[PE]D\b|DEF|[OD]CV|Phase|\(|reduction|armou?r|point|pip|loc", re.I)


def _belongs_to(ability: str, piece: str) -> bool:
    if re.search(r"(?i)entangle|barrier|multipower|pool|control", ability) and re.match(
        r"(?i)\d+(?: ?r?[PE]D| DEF| BODY|-point| base| pool)|all slots", piece
    ):
        return True
    is_modifier = _MODIFIER.match(piece) or (modifier_id(piece) and ":" not in piece and not opens_power(piece))
    can_have_it = _MODIFIABLE.search(ability) or opens_power(ability)
    return bool(can_have_it and is_modifier and not re.search(r"(?i)d6|Damage Reduction", piece))


def _split(text: str) -> list[str]:
    """At commas, semicolons and full stops, but keeping modifiers with what they modify."""
    pieces, depth, start = [], 0, 0
    for mark in re.finditer(r"(?i)[()]|[,;]|(?<!vs)(?<!Min)\. ", text):
        depth = max(0, depth + (mark[0] == "(") - (mark[0] == ")"))
        if not depth and mark[0] not in "()":
            pieces.append(text[start : mark.start()])
            start = mark.end()
    groups: list[list[str]] = []
    for piece in filter(None, (piece.strip(" .") for piece in (*pieces, text[start:]))):
        if groups and _belongs_to(groups[-1][0][:200], piece[:200]):
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return [", ".join(group) for group in groups]


def _costed(lines: list[Entry]) -> Entry:
    """One ability from a costed list. Its END may close the first of its lines or the last."""
    texts, cost, end = [line.text for line in lines], _COST.match(lines[0].text), None
    for n in (0, -1):
        if (
            end is None
            and (column := _END_COLUMN.search(texts[n]))
            and re.search(r"(?i)d6|\)|\d(?:m|\"|%| [PE]D)|group|desolid", texts[0] + texts[n])
        ):
            texts[n], end = texts[n][: column.start()], int(column[1] or 0)
    slot = (cost[1] or "1" * bool(cost[2])).lower() if cost else ""
    return Entry(" ".join(texts)[cost.end() if cost else 0 :], lines[0].gear, slot, end)


def entries_in(lines: list[Entry]) -> list[Entry]:
    """One for each ability. In a list with costs, a line that has none continues the one above."""
    groups: list[list[Entry]] = []
    for line in lines:
        last = groups and not line.opens
        above = " ".join(one.text for one in groups[-1][-8:]) if last else ""
        unclosed = above.count("(") > above.count(")") and line.text.count(")") > line.text.count("(")
        fresh = _COST.match(line.text) or maneuver_row(line.text) or re.match(r"[^,;()]{1,40}:", line.text)
        if last and (unclosed or (not fresh and (_COST.match(groups[-1][0].text) or above.endswith((",", ";"))))):
            groups[-1].append(line)
        else:
            groups.append([line])
    entries = []
    for group in groups:
        text = " ".join(line.text for line in group)
        if _COST.match(text):
            entries.append(_costed(group))
        elif (row := maneuver_row(text)) and not re.search(r"[,;]", row[1]) and text.upper().count("OCV") < 2:
            entries.append(group[0]._replace(text=text))
        else:
            entries += [Entry(piece, group[0].gear) for piece in _split(text)]
    return entries
