"""The powers, skills and equipment that a stat block lists, one on a line or run together with commas."""

import re
from typing import NamedTuple

from tierce_hero.character.characteristics import characteristic_roll
from tierce_hero.importers.defences import SITUATIONAL, Protection
from tierce_hero.importers.draft import Draft, Only, Scoped
from tierce_hero.importers.stat_block.attacks import maneuver_row, read_attack, read_common_weapon, read_maneuver

_LONGEST = 1000
_COST = re.compile(r"\d{1,3}([ufmv])? (?:\d{1,2}\) )?(?![PE]D\b|r[PE]D\b|DEF\b|(?:1/2|½) ?d6|(?i:levels?|CSLs?)\b)")
_END_COLUMN = re.compile(r"(?<![Mm]in)(?<!mum)(?<!END)(?<![:,]) (?:(\d{1,2})|\[\d+\w{0,3}\])$")
_MODIFIER = re.compile(
    r"(?:[OI][AI]F|AP|NND|STR Min|Armou?r[- ]Piercing|Real (?:Weapon|Armou?r)|Reduced|Hardened|Resistant(?! Prot)|"
    r"Physical|Energy(?! Blast)|No |STUN Only|Autofire|Penetrating|Area Of|Only|Loc|vs|Activation|Requires|Abort|"
    r"Target Falls|"
    r"You Fall|Must Follow|Ranged?\b|\d+ (?:END|Charges?|shots)|[+-]\d+ (?:OCV$|RMod|(?:Increased )?STUN)|\d+%|"
    r"\d\d?(?:-\d\d?)?\)?$|(?:1/2|½) Phase|[+-]\d+ DCV$)|[^:]*\((?:[^()]*; ?)?[+-][\d¼½¾/ ]+\)$",
    re.I,
)
_MODIFIABLE = re.compile(r"d6|[PE]D\b|DEF|[OD]CV|Phase|\(|(?i:reduction|armou?r|point|pip|loc)")
_ARMOUR = r"armou?r|resistant protection|force field|combat luck|damage resistance|mail\b|leather|plate\b|hide\b|helm"
_NUMBER = r"\+?(\d{1,4})"
_BOTH_DEFENCES = re.compile(
    rf"\bDEF:? {_NUMBER}|(?<![\d/]){_NUMBER} ?(?:DEF|r?PD/r?ED)\b|"
    rf"(?:armou?r|mail|plate):? \(?{_NUMBER}\b(?!/| ?r?[PE]D)",
    re.I,
)


class Entry(NamedTuple):
    text: str
    gear: bool = False
    slot: bool = False
    end: int | None = None
    opens: bool = False  # it is the first under its heading


def _split(text: str) -> list[str]:
    """At commas, semicolons and full stops, but keeping modifiers with what they modify."""
    pieces, depth, start = [], 0, 0
    for mark in re.finditer(r"[()]|[,;]|(?<!vs)(?<!Min)\. ", text):
        depth = max(0, depth + (mark[0] == "(") - (mark[0] == ")"))
        if not depth and mark[0] not in "()":
            pieces.append(text[start : mark.start()])
            start = mark.end()
    groups: list[list[str]] = []
    for piece in filter(None, (piece.strip(" .") for piece in (*pieces, text[start:]))):
        if (
            groups
            and _MODIFIABLE.search(groups[-1][0][:200])
            and _MODIFIER.match(piece[:200])
            and not re.search(r"d6|Damage Reduction", piece)
        ):
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return [", ".join(group) for group in groups]


def _costed(lines: list[Entry]) -> Entry:
    """One ability from a costed list. Its END may close the first of its lines or the last."""
    texts, cost, end = [line.text for line in lines], _COST.match(lines[0].text), None
    for n in (0, -1):
        if end is None and (column := _END_COLUMN.search(texts[n])) and re.search(r"d6|\)", texts[0] + texts[n]):
            texts[n], end = texts[n][: column.start()], int(column[1] or 0)
    return Entry(" ".join(texts)[cost.end() if cost else 0 :], lines[0].gear, bool(cost and cost[1]), end)


def _entries(lines: list[Entry]) -> list[Entry]:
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
        elif (row := maneuver_row(text)) and not re.search(r"[,;]", row[1]) and text.count("OCV") < 2:
            entries.append(group[0]._replace(text=text))
        else:
            entries += [Entry(piece, group[0].gear) for piece in _split(text)]
    return entries


def _label(text: str) -> str:
    return re.split(r"[:(,;]", text)[0].strip() or text


def _is_on(entry: Entry, draft: Draft) -> bool:
    if entry.slot:
        draft.notes.add("Slots that may not be switched on, so left off", _label(entry.text))
    elif SITUATIONAL.search(entry.text):
        draft.notes.add("Only in some situations, so left off", _label(entry.text))
    else:
        if re.search(r"(?i)activation|requires an? |ablative", entry.text):
            draft.notes.add("Counted as always working, despite a roll or a limit", _label(entry.text))
        return True
    return False


def _protection(entry: Entry, draft: Draft) -> bool:
    text = entry.text
    if re.search(r"(?i)barrier|force wall|entangle|piercing|d6", text):
        return False
    pd, ed = (re.search(rf"(?i){_NUMBER} ?r?{name}\b|\br{name} {_NUMBER}", text) for name in ("PD", "ED"))
    if named_first := re.search(rf"(?i)(?<!\d )\br?PD:? {_NUMBER}\W+r?ED:? {_NUMBER}", text):
        pd = ed = None
    pair = named_first or re.search(rf"(?<![\w/(+-]){_NUMBER}r?/{_NUMBER}|\({_NUMBER}/{_NUMBER}\)", text)
    single = _BOTH_DEFENCES.search(text)
    if not (re.search(_ARMOUR, text, re.I) or re.search(r"\br[PE]D\b|\bDEF\b|\bResistant\b", text) or entry.gear):
        return False
    found = [single, single] if single else [pd, ed] if pd or ed else []
    points = [int(next(filter(None, one.groups()))) if one else 0 for one in found]
    points = points or ([int(part) for part in pair.groups() if part] if pair else [])
    if not points and not re.fullmatch(r"(?i)combat luck", text):
        return False
    physical, energy = points or (3, 3)
    if not _is_on(entry, draft):
        return True
    if re.search(r"(?i)damage resistance|resistant \(\+\S+\) (?:for|on|applied)", text):
        draft.made_resistant["pd"] += physical
        draft.made_resistant["ed"] += energy
    else:
        worn = (entry.gear or "real armor" in text.lower()) and "shield" not in text.lower()
        hardened = bool(re.search(r"(?i)hardened|combat luck", text))
        draft.protections.append(Protection(_label(text), physical, energy, text, worn, hardened))
    return True


def _levels(entry: Entry, draft: Draft) -> bool:
    found = re.search(
        r"(?i)(?:^|: )(?:\+(\d{1,3})|(\d{1,3})(?= (?:levels?|CSLs?)))(?: (?:combat |skill ){0,2}(?:levels?|CSLs?))?"
        r"(?: (?:with|w/|to|in))?(?: (OCV|DCV))?"
        r"(?: (?:with|w/|in|vs\.?) ?(.+)| (overall|hth|ranged|all combat)\b.*|$| ?[(,;].*)",
        entry.text,
    )
    if found is None:
        return False
    count, scope = int(found[1] or found[2]), re.split(r"[;(]", found[4] or found[5] or "")[0].strip()
    only: Only = "any" if not found[3] else "ocv" if found[3].lower() == "ocv" else "dcv"
    if not (scope or found[3]) or re.search(r"(?i)\bPER\b|\brolls?\b|range mod|offset|(?<!agility) skills", scope):
        return False
    if not _is_on(entry, draft):
        return True
    if only == "dcv" and re.search(r"(?i)shield|buckler", entry.text):
        draft.add_shield(count)
    elif re.search(r"(?i)overall|agility skills|feint", scope):
        draft.add("skill_levels", count)
        if "overall" in scope.lower():
            draft.overall_levels(count)
    else:
        draft.levels.append(Scoped(count, scope or "all", only))
    return True


def _talent(entry: Entry, draft: Draft) -> bool:
    text, values = entry.text, draft.values
    if found := re.search(r"(?i)lightning reflexes\W*(\d{1,3})(?:.*?\bwith ([^;()]+))?", text):
        scope = (found[2] or "all").strip()
        draft.reflexes.append(Scoped(int(found[1]), "all" if scope.lower() == "all actions" else scope))
    elif re.search(r"(?i)damage reduction", text) and (found := re.search(r"(25|50|75|100) ?%", text)):
        for kind in re.findall(r"physical|energy", text.lower()) if _is_on(entry, draft) else ():
            draft.add_reduction(kind, int(found[1]), resistant=bool(re.search(r"(?i)\bresistant", text)))
        return bool(re.search(r"(?i)physical|energy", text))
    elif found := re.search(r"(?i)(?:knockback|KB) resistance\W*(\d{1,4}) ?(\"|m)?", text):
        if _is_on(entry, draft):
            draft.add("knockback_resistance", draft.metres(int(found[1]), found[2]))
    elif found := re.search(
        r"(?i)\+(\d\d?) (?:to )?PER\b(?: Rolls?)?(?:$| with (?:all sense|(?:normal )?sight))", text
    ):
        # The table's PER Roll may hold the bonus already.
        if _is_on(entry, draft) and values.get("per") in (None, characteristic_roll(values["int"])):
            values.pop("per", None)
            draft.perception_bonus += int(found[1])
    elif found := re.search(r"(?i)running \+(\d{1,4}) ?(\"|m)?|\+(\d{1,4}) ?(\"|m) running", text):
        if "running" not in values and _is_on(entry, draft):
            values["running"] = 12 + draft.metres(int(found[1] or found[3]), found[2] or found[4])
    elif found := re.fullmatch(r"(?i)run(?:ning)?:? (\d{1,4}) ?(\"|m)?", text):
        values["running"] = draft.metres(int(found[1]), found[2])
    elif found := re.search(r"(?i)\bflight:? (\d{1,4}) ?(\"|m\b)|(?<![+\d])(\d{1,4}) ?(\"|m) flight\b", text):
        if re.search(r"(?i)gliding|usable (?:as|by|on)", text):
            return False
        if entry.slot or _is_on(entry, draft):
            draft.add_flight(draft.metres(int(found[1] or found[3]), found[2] or found[4]))
    elif found := re.match(r"(?i)(?:shield|buckler|\w+ shield)\W*\+(\d\d?) DCV", text):
        if _is_on(entry, draft):
            draft.add_shield(int(found[1]))
    elif found := re.search(r"(?i)takes no STUN|cannot be stunned", text):
        draft.automaton(takes_stun=found[0].lower().startswith("cannot"))
    elif found := re.match(r"(?i)(?:\d\) )?(?:weapon element:?|use art with) (.+)", text):
        draft.elements = [*(draft.elements or ()), found[1]]
    elif found := re.search(r"(?i)reputation\b.*?\b(\d\d?)-(?!\w)", text):
        values["reputation"] = max(int(found[1]), values.get("reputation", 0))
    else:
        return False
    return True


def _skill(entry: Entry, draft: Draft) -> bool:
    found = re.fullmatch(r"([^\W\d].{0,70}?):? \(?(\d\d?)(?:-| or less)\)?(?: ?\(\d\d?-\))?", entry.text)
    found = found or re.fullmatch(r"(?i)((?:feint|breakfall)\D{0,30}?):? (\d\d?)", entry.text)
    if found and re.fullmatch(r"(?i)PER(?:ception)?(?: Roll)?", found[1]):
        draft.values["per"] = int(found[2])
    elif found and not re.match(r"(?i)contact|hunted|watched|DNPC", found[1]):
        draft.add_skill(found[1], int(found[2]))
    elif re.fullmatch(r"(?i)feint(?: \(.{1,30}\))?|breakfall|acrobatics", entry.text):
        draft.add_skill(entry.text, characteristic_roll(draft.values["dex"]))
        draft.notes.add("No roll is given, so it is 9 + DEX/5", entry.text)
    else:
        return False
    return True


def read_abilities(lines: list[Entry], draft: Draft) -> None:
    entries = []
    for entry in _entries(lines):
        if len(entry.text) > _LONGEST:
            draft.notes.add(f"Read only to its first {_LONGEST:,} characters", _label(entry.text[:40]))
        # A maneuver's printed damage holds these, wherever they are listed.
        extra = re.match(r"(?i)(?:[^:]{1,30}: )?\+(\d\d?) (?:extra |HTH )?(?:damage class|DCs?\b)", entry.text)
        if extra and not maneuver_row(entry.text):
            draft.add("extra_dc", int(extra[1]))
        else:
            entries.append(entry._replace(text=entry.text[:_LONGEST]))
    for entry in entries:
        if not (
            read_maneuver(entry.text, draft)
            or _talent(entry, draft)
            or read_attack(entry.text, draft, gear=entry.gear, end=entry.end)
            or read_common_weapon(entry.text, draft)
            or _protection(entry, draft)
            or _levels(entry, draft)
            or _skill(entry, draft)
        ):
            if re.search(r"(?:^|: )\+\d+ (?:STR|DEX|CON|BODY|SPD|PD|ED|REC|END|STUN)\b", entry.text):
                draft.notes.add("Not added, since the Characteristics may hold them already", entry.text.split(",")[0])
            elif re.search(r"[^\W\d]", entry.text):
                draft.notes.unused("Lines", entry.text)
