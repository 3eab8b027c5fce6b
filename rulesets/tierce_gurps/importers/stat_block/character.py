"""Stat blocks as books and forums print them."""

import re

import attrs

from tierce_engine import Imported, Refusal, fold, items_in
from tierce_gurps.character import skills
from tierce_gurps.character.armour import covered_by
from tierce_gurps.character.notation import Armour, Parry
from tierce_gurps.importers.draft import PARTS, Draft
from tierce_gurps.importers.stat_block.attacks import Heading, headings, read_attack
from tierce_gurps.importers.stat_block.text import block_starts, cleaned
from tierce_gurps.importers.weapons import MOST_ATTACKS, ImportedAttack, add_weapons, in_order

MOST_CHARACTERS = 20_000

_SECTIONS = {
    "traits": r"Traits|Advantages(?: ?(?:/|and|&) ?Disadvantages)?|Disadvantages|Advs?|Disads?|Perks|Features",
    "skills": r"(?:Combat )?Skills(?: ?(?:/|and|&) ?Techniques)?|Techniques",
    "stats": r"Attributes|Secondary (?:Characteristics|Attributes)|(?:Active )?Defen[sc]es|Attacks|Weapons",
    "notes": r"Notes?|Description|Tactics(?!:? ?\d)|Background",
    "other": r"Spells|Class|Equipment|Gear|Languages|Quirks|Armou?r|Combat Effectiveness Rating",
}
_SECTION = "|".join(f"(?P<{kind}>{words})" for kind, words in _SECTIONS.items())
_SECTION = rf"(?<![\w/])(?:{_SECTION})(?: ?\[-?\d+\])?(?: ?:|$)"
_MORE_STATS = r"(?<=\.\n)(?=(?:Dodge|Parry|Block|Speed|Basic Speed|HP):? \d)|^(?=(?:Dodge|Parry|Block|DR): )"
_NAMES = {"hitpoints": "hp", "fatiguepoints": "fp", "fatigue": "fp", "perception": "per", "spd": "speed"}
_NAMES |= {"mv": "move", "sizemodifier": "sm", "basicspeed": "speed", "basicmove": "move"}
_LABELS = (
    "ST|DX|IQ|HT|HP|FP|Hit Points|Fatigue(?: Points)?|Will|Per(?:ception)?|(?:Basic )?(?:Speed|Move)|Spd|MV|SM|"
    "Size Modifier|Dodge|Parry ?/ ?Block|Parry|Block|DR|DB"
)
_STAT = (
    rf"(?<![\w/])(?<!Air )(?<!Water )(?<!Lifting )(?<!Striking )({_LABELS})(?: ?\(([^()]{{1,30}})\))? ?[:=]? ?"
    r"([+-]?\d{1,3}(?:,\d{3})+(?!\d)|[+-]?\d{1,9}(?:\.\d{1,4}|(?<=\b\d),(?:00|25|50?|75)\b)?|N/?A\b|none\b|no\b|-)"
    r"((?:[FU]\b|[*†]|[/,-]\d+| ?\+ ?(?:DB|\d+)| ?\[[^\[\]]{0,12}\]|\s?\([^()]{0,80}\)(?! ?:)"
    r"|[,;] \d[\d/*]* \([^()]*\))*)"
)
_SKILL = r"([^\W\d_](?:[^\d()]|\([^()]*\))*?)[ :=\ufffd-]+(\d{1,3})(?![\w+])\*?"


def import_text(text: str) -> Imported | None:
    """A stat block as a fighter. None for text that has no GURPS attributes."""
    too_long, text = len(text) > MOST_CHARACTERS, cleaned(text[:MOST_CHARACTERS])
    start, second = block_starts(text)
    if start is None:
        return None
    if too_long:
        raise Refusal(f"is longer than the limit of {MOST_CHARACTERS:,} characters. Paste one stat block at a time.")
    block = _Block(text[:start])
    if second:
        block.draft.note("Only the first stat block was read. Paste the others one at a time.")
    return block.read(text[start:second])


class _Block:
    def __init__(self, preface: str) -> None:
        self.draft = Draft()
        self.printed: dict[str, tuple[str, str]] = {}  # each value, and what follows it
        self.thrust_and_swing = ("", "")
        lines = [line for line in preface.splitlines() if line.strip()]
        name = re.sub(
            r"(?i)^name ?:|[(\[]?-?\d+ (points?|pts)\b[)\].]*|Attributes:", "", lines[0][:200] if lines else ""
        )
        name = name.strip(" :;,(-*")
        if fold(name) and len(name) <= 60 and not (name.endswith(".") and name.count(" ") > 3):
            self.draft.name, lines = name.rstrip(".") or name, lines[1:]
        else:
            self.draft.name = "Fighter"
            self.draft.note("There is no name on the first line, so the fighter is called Fighter.")
        if any(not re.fullmatch(r"(?i)attributes:? ?|-?\d+ points", line) for line in lines):
            self.draft.note("Left out", "the text before the attributes")

    def read(self, text: str) -> Imported:
        draft = self.draft
        if re.search(r"\dd\ufffd\d", text):
            text = re.sub(r"(?<=\dd)\ufffd(?=\d)", "-", text)
            draft.note("An unreadable sign in some damage is taken as a minus.")
        parts = _parts(text)
        for kind, title, body in parts:
            if kind == "stats":
                self._stats(body)
            elif kind in ("traits", "skills"):
                self._list(kind, body)
            elif kind in ("notes", "other"):
                draft.aside(f"{title}: {body}" if kind == "other" else body)
                if fold(title) not in ("class", "notes", "note", "quirks", "languages"):
                    draft.note("Kept only as text in the fighter's notes", title)
        self._scores()
        self._armour()
        described = [(kind, body) for kind, _, body in parts if isinstance(kind, Heading)][: MOST_ATTACKS + 1]
        attacks = [attack for heading, body in described for attack in read_attack(draft, heading, body)]
        self._defences(attacks, " ".join(text.split()))
        add_weapons(draft, attacks)
        return draft.imported()

    def _stats(self, text: str) -> None:
        def thrust_and_swing(found: re.Match[str]) -> str:
            self.thrust_and_swing = found[1], found[2]
            return ""

        def stat(found: re.Match[str]) -> str:
            keys = [_NAMES.get(key, key) for key in map(fold, found[1].split("/"))]
            if keys[0] in self.printed:
                return found[0]
            tail = re.sub(r" ?\[[^\[\]]*\]", "", found[4]) + (f" ({found[2]})" if found[2] else "")
            self.printed |= dict.fromkeys(keys, (found[3], tail))
            self.printed |= {"shared": ("", "")} if len(keys) > 1 else {}
            return ""

        dice = r"(\d{1,3}d(?:[+-]\d{1,3})?)"
        text = re.sub(
            rf"(?i)\b(?:(?:Damage|Dmg):? ?(?:thr\w* )?|thr\w*:? ){dice}[ ,;/]+(?:sw\w*:? )?{dice}",
            thrust_and_swing,
            text,
        )
        text = re.sub(r"(?i)\b(?:BL|Basic Lift):? ?[\d,.]*\d(?: ?lbs?\b)?", "", re.sub(f"(?i){_STAT}", stat, text))
        if re.search(r"\w", rest := " ".join(re.sub(r"(?<!\w)[.,;](?=[ .,;]|$)", " ", text).split()).strip(" .,;()")):
            self.draft.keep_as_text(rest)

    def _list(self, kind: str, text: str) -> None:
        # A list ends with its sentence; a footnote or prose may follow.
        sentences = items_in(re.sub(r"(?<!\bvs)(?<!\bp)\. (?=[A-Z*])", "\n", text), "\n")
        for sentence in sentences[1:]:
            self.draft.keep_as_text(sentence.replace("\n", ". "))
        listed = sentences[0].replace("\n", ". ") if sentences else ""
        listed = re.sub(r" ?\[[+-]?[\d.*/]{1,8}\]", "", listed).rstrip(". ")
        if kind == "skills":
            for item in items_in(listed, ";,"):
                self._skills(item)
        else:
            by_semicolon = items_in(listed, ";")
            for item in by_semicolon if len(by_semicolon) > 1 else items_in(listed, ","):
                self.draft.trait(item.rstrip("*†"))

    def _skills(self, item: str) -> None:
        text = re.sub(r"/TL ?\d*\^?| ?\((?:\w{2,4}/)?(?:E|A|H|VH)\)|^(?:(?:any )?one of|or|and) ", "", item[:400])
        text = re.sub(r" (?:ST|DX|IQ|HT|Per|Will)(?:[+-]\d\b)?(?=[ -]|$)", "", text)
        remarks = re.findall(r"(?<=\d)\*? ?\([^()]*\)", text)
        text = re.sub(r"(?<=\d)\*? ?\([^()]*\)", "", text)
        for name, level in re.findall(_SKILL, text):
            name = re.sub(r"^(?:or|and) ", "", name.strip())
            self.draft.skill(name[:1].upper() + name[1:], int(level))
        if remarks or len(item) > 400 or re.search(r"\w", re.sub(_SKILL, "", text)):
            self.draft.keep_as_text(item)

    def _number(self, key: str) -> float | None:
        text = self.printed.get(key, ("", ""))[0]
        text = text.replace(",", "" if re.search(r",\d{3}", text) else ".")
        return float(text) if text[-1:].isdecimal() else None

    def _scores(self) -> None:
        draft = self.draft
        for key in ("st", "dx", "iq", "ht", "hp", "fp", "will", "per", "speed", "move", "dodge", "sm"):
            if key not in self.printed:
                continue
            (text, tail), value = self.printed[key], self._number(key)
            label = key.upper() if len(key) == 2 else key.title()
            if value is not None or key not in ("sm", "hp"):
                draft.score(key, value or 0)
            if value is None and key != "fp":
                draft.note("Printed with no number, and taken as 0" if key in draft.scores else "Left out", label)
            if tail.strip("*† ") and not (key == "dodge" and "DB" in tail):
                draft.keep_as_text(f"{label} {text}{tail} (read as {text})")
        draft.complete_scores()
        draft.thrust_and_swing(*self.thrust_and_swing)

    def _armour(self) -> None:
        natural = (
            re.fullmatch(r"(?i)(?:Damage Resistance|DR)(?: DR)? (\d{1,6})( \(.*\))?", t) for t in self.draft.traits
        )
        trait = next(
            (found for found in natural if found and not re.search(r"(?i)vs|against|only|limit", found[0])), None
        )
        text, tail = self.printed.get("dr") or ((trait[1], trait[2] or "") if trait else ("", ""))
        if not text[-1:].isdecimal():
            return
        whole = f"{text}{tail}"
        layers = re.findall(r"(?<![\d,/.-])([0-9]{1,6}(?:/[0-9]{1,6})?\*?)(?: ?\(([^()]*)\))?", whole)
        if not layers or not whole.lstrip("+").startswith(layers[0][0]):
            self.draft.keep_as_text(f"DR {whole}")
            return
        by_part, understood = dict.fromkeys(PARTS, Armour()), not re.search(r"\d[,+.-]\d| \+", whole)
        for place, (amount, where) in enumerate(layers):
            armour = Armour.parse(amount + "*" * bool(re.search(r"(?i)tough skin|flexible", where)))
            names = [name for name in re.split(r"[,/&;]| and | only\b", where) if name.strip()]
            parts = [part for name in names for part in covered_by(name)]
            placed = bool(names) and all(map(covered_by, names)) and "all" not in parts
            understood &= placed or (not place and bool(re.fullmatch(r"(?i)|all|tough skin.{0,7}|flexible", where)))
            if placed or not place:
                by_part |= dict.fromkeys([*parts, *["vitals"] * ("torso" in parts)] if placed else PARTS[:-1], armour)
            if armour.against:
                self.draft.note(f"DR {amount} is taken as {armour.versus('cr')} against crushing, else {armour.dr}.")
        if not understood:
            self.draft.keep_as_text(f"DR {whole} (read as {layers[0][0]})")
        self.draft.armour(by_part)

    def _defences(self, attacks: list[ImportedAttack], text: str) -> None:
        """Put the printed Parry and Block on the weapons that they are for, less any DB that is in them."""
        derived, parry, block = self.draft.derived(), self._number("parry"), self._number("block")
        shield = self._shield(attacks, text, block)
        melee = [attack for attack in in_order(attacks) if not attack.ranged and not attack.shields]
        tail = self.printed.get("parry", ("", ""))[1]
        guards = _parrying(melee, fold(tail))
        inside = 0.0
        if shield:
            printed = [(block, shield.level, "block"), (parry, guards[0].level if guards else None, "parry")]
            over = [n - derived.defence_score(kind, level) for n, level, kind in printed if n and level is not None]
            said = re.search(r"(?i)(not |n't )?inclu\w+ (?:\S+ ){0,3}DB|DB\b[^.;)]{0,12}?(not )?included", text)
            included = not (said[1] or said[2]) if said else bool(over) and over[0] >= shield.db
            inside = shield.db if included else 0
            if shield.db:
                verb = "include" if included else "leave out"
                self.draft.note(f"The printed defences are taken to {verb} the shield's DB {shield.db:g}. Check them.")
            if inside and "dodge" in self.draft.scores:
                self.draft.score("dodge", self.draft.scores["dodge"] - inside)
        for attack in attacks:
            if attack.shields and (score := attack.block or block):
                attack.block = score - inside
            if attack.parry and attack.parry.possible and attack.parry.number != _usual(self.draft, attack):
                attack.parry = attrs.evolve(attack.parry, number=int(attack.parry.number - inside))
        if "parry" not in self.printed:
            return
        for attack in melee if parry is None else guards:
            flags = Parry(int((parry or 0) - inside), tail[:1] == "F", tail[:1] == "U", parry is not None)
            attack.parry = attack.parry or flags
        if parry is not None and (not guards or re.search(r"\d", tail)):
            self.draft.keep_as_text(f"Parry {parry:g}{tail}" + (f" (read as {parry:g})" if guards else ""))
        elif parry is not None and len({attack.name for attack in melee if not attack.natural}) > 1:
            self.draft.note(f"Parry {parry:g} is given to {guards[0].name}; other weapons parry by their level.")

    def _shield(self, attacks: list[ImportedAttack], text: str, block: float | None) -> ImportedAttack | None:
        level = self.draft.derived().skill("Shield")
        size = re.search(r"(?i)\b(light|small|medium|large) shield", text)
        shields = [attack for attack in attacks if attack.shields]
        if not shields and block and ("shared" not in self.printed or level is not None or size):
            shields = [ImportedAttack(name="Shield", skill="Shield", level=level, stats={"reach": "1"})]
            attacks += shields
        given = re.search(r"\bDB:? ?\+?([0-9])\b|\+?\b([0-9]) DB\b", text)
        by_size = {"medium": 2, "large": 3}.get(size[1].lower(), 1) if size else 0
        db = int(given[1] or given[2]) if given else by_size
        if shields and not db:
            self.draft.note("The shield's DB is not given, so it is 0 and the defences stand as printed.")
        if db and not shields:
            self.draft.keep_as_text(f"a shield with DB {db} but no Block")
        for attack in shields:
            attack.db = db
            if found := re.fullmatch(r"(?i)(.*shield) (bash|rush)", attack.name):
                attack.name, attack.usage = found[1], found[2].lower()
        return shields[0] if shields else None


def _usual(draft: Draft, attack: ImportedAttack) -> int:
    return draft.derived().defence_score("parry", attack.level or 0) + attack.parry_modifier


def _parrying(melee: list[ImportedAttack], remark: str) -> list[ImportedAttack]:
    """The modes of the weapon that a printed Parry is for: the one that it names, or else the best."""
    body = [attack for attack in melee if attack.natural]
    hands = [attack for attack in body if re.search(r"(?i)punch|fist|claw|slam", attack.name)] or body
    named = [one for one in melee if any(key and fold(key) in remark for key in (one.name, one.skill))]
    if "unarmed" in remark or any(key in remark for key in skills.UNARMED):
        named = hands
    found = named or [attack for attack in melee if not attack.natural] or hands
    return [attack for attack in found if attack.name == found[0].name]


def _parts(text: str) -> list[tuple[str | Heading, str, str]]:
    """Each section and attack: its kind or heading, its title, and its text on one line."""
    marks: list[tuple[int, int, str | Heading, str]] = [(0, 0, "stats", "")]
    for found in re.finditer(_SECTION, text, re.MULTILINE | re.IGNORECASE):
        opens_line = text[found.start() - 1 : found.start()] == "\n"
        if (opens_line and (found[0][0].isupper() or ":" in found[0])) or (found[0][0].isupper() and ":" in found[0]):
            marks.append((found.start(), found.end(), str(found.lastgroup), found[str(found.lastgroup)]))
    marks += [(found.start(), found.end(), "stats", "") for found in re.finditer(_MORE_STATS, text, re.MULTILINE)]
    marks += [(heading.start, heading.end, heading, heading.name) for heading in headings(text)]
    kept, section = marks[:1], "stats"
    for start, end, kind, title in sorted(marks[1:], key=lambda mark: mark[:2]):
        if isinstance(kind, Heading):
            # Outside its usual place, only a line of its own with a level is an attack.
            if section != "stats" and (kind.level is None or text[start - 1] != "\n"):
                continue
        elif section == "notes" and kind == "stats" and not title:
            continue
        if start >= kept[-1][1]:
            kept.append((start, end, kind, title))
            section = section if isinstance(kind, Heading) else kind
    ends = [start for start, *_ in kept[1:]] + [len(text)]
    parts = []
    for (_, start, kind, title), end in zip(kept, ends, strict=True):
        body = text[start:end].strip()
        if kind in ("traits", "skills"):
            # A list with no punctuation has an item on each line.
            body = re.sub(r"\n+", "; ", body) if not re.search(r"[;,]", re.sub(r"\([^()]*\)", "", body)) else body
            body = re.sub(r"(?<=\d)\n(?=[A-Z])", "; ", body) if kind == "skills" else body
        parts.append((kind, title, " ".join(body.split())))
    return parts
