"""The attributes and other figures at the head of a stat block."""

import re

from tierce_engine import fold
from tierce_gurps.character.sheet import Sheet
from tierce_gurps.importers.draft import Draft

_NAMES = {"hitpoints": "hp", "fatiguepoints": "fp", "fatigue": "fp", "perception": "per", "spd": "speed"}
_NAMES |= {"mv": "move", "sizemodifier": "sm", "basicspeed": "speed", "basicmove": "move"}
_LABELS = (
    "ST|DX|IQ|HT|HP|FP|Hit Points|Fatigue(?: Points)?|Will|Per(?:ception)?|(?:Basic )?(?:Speed|Move)|Spd|MV|SM|"
    "Size Modifier|Dodge|Parry ?/ ?Block|Parry|Block|DR|DB"
)
_VERSUS = r"(?:only )?(?:vs\.?|versus|against) (?:(?!(?-i:[A-Z]))[a-z/+&-]+\b(?: (?=(?-i:[a-z&])))?|[a-z/]+)+"
STAT = (
    r"(?<![\w/])(?!(?<=Lifting )ST|(?<=Striking )ST|(?<=Arm )ST|(?<=Enhanced )(?:Dodge|Parry|Block|Move))"
    rf"({_LABELS})(?: ?\(([^()]{{1,30}})\))? ?[:=]? ?"
    r"([+-]?\d{1,3}(?:,\d{3})+(?!\d)|[+-]?\d{1,9}(?:\.\d{1,4}|(?<=\b\d),(?:00|25|50?|75)\b)?|N/?A\b|none\b|no\b|-)"
    r"((?:[FU]\b|[*†]|[/,-]\d+| ?\+ ?(?:DB|\d+)| ?\[[^\[\]]{0,12}\]|\s?\([^()]{0,80}\)(?! ?:)"
    rf"|[,;] \+?\d[\d/*]* (?:\([^()]*\)|{_VERSUS})| {_VERSUS})*)"
)
_MEDIA = {
    "ground": "ground|land|walk(?:ing)?|on foot",
    "air": "air|fl(?:y|ying|ight)|aerial",
    "water": "water|swim(?:ming)?|aquatic",
    "other": "climb(?:ing)?|burrow(?:ing)?|tunnel(?:l?ing)?|space",
}
_MEDIUM = rf"(?:{'|'.join(_MEDIA.values())})\b"
_MOVE = r"(?:Basic )?(?:Move|MV)"
_AFTER = rf"\d{{1,4}} ?(?:\((?:in |on )?{_MEDIUM}\)|(?:in |on )?{_MEDIUM}(?! Move))"
_BEFORE = rf"\(?{_MEDIUM}(?: Move)?:? \d{{1,4}}\b\)?"
_OWN_LABEL = rf"(?:{_MEDIUM} {_MOVE}|{_MOVE} ?\({_MEDIUM}\)) ?[:=]? ?\d{{1,4}}\b"
_FURTHER = rf"(?:[,;/]? ?(?:or |and )?(?:{_AFTER}|{_BEFORE}|\({_AFTER}\)))"
MOVES = rf"(?<![\w/])(?:{_MOVE} ?[:=]? ?(?:(?:{_AFTER}|{_BEFORE})|\d{{1,4}}\b(?={_FURTHER})){_FURTHER}*|{_OWN_LABEL})"
"""Moves that name their medium: `Move: 2 ground, 6 water`, `Move 6 (Air 12)` or `Air Move 12`."""
_MAGIC = r"\b(Magery|Power Investiture|Energy Reserve|ER) ?[:=]? ?([0-9]{1,3})\b"


class Scores:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.printed: dict[str, tuple[str, str]] = {}  # each value, and what follows it
        self.moves: dict[str, int] = {}  # by medium
        self._printed_moves: list[str] = []
        self._thrust_and_swing = ("", "")

    def _read_moves(self, found: re.Match[str]) -> str:
        for one in re.findall(rf"(?i){_OWN_LABEL}|{_AFTER}|{_BEFORE}|\d+", found[0]):
            medium = next((name for name, words in _MEDIA.items() if re.search(rf"(?i)\b(?:{words})\b", one)), "ground")
            self.moves.setdefault(medium, int(re.sub(r"\D", "", one)))
        if "air" in self.moves:
            self.draft.more["air_move"] = self.draft.within(Sheet, "air_move", self.moves["air"], "Air Move")
        self._printed_moves.append(found[0])
        return ""

    def _read_magic(self, found: re.Match[str]) -> str:
        self.draft.trait("Energy Reserve" if found[1] == "ER" else found[1], int(found[2]))
        return ""

    def _move(self) -> int:
        """One who only flies or swims fights at that pace."""
        return self.moves.get("ground", max(self.moves.values()))

    def read(self, text: str) -> None:
        def thrust_and_swing(found: re.Match[str]) -> str:
            self._thrust_and_swing = found[1], found[2]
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
        text = re.sub(_MAGIC, self._read_magic, text)
        text = re.sub(f"(?i){MOVES}", self._read_moves, text)
        text = re.sub(r"(?i)\b(?:BL|Basic Lift):? ?[\d,.]*\d(?: ?lbs?\b)?", "", re.sub(f"(?i){STAT}", stat, text))
        if re.search(r"\w", rest := " ".join(re.sub(r"(?<!\w)[.,;](?=[ .,;]|$)", " ", text).split()).strip(" .,;()")):
            self.draft.keep_as_text(rest)

    def number(self, key: str) -> float | None:
        text = self.printed.get(key, ("", ""))[0]
        text = text.replace(",", "" if re.search(r",\d{3}", text) else ".")
        return float(text) if text[-1:].isdecimal() else None

    def finish(self) -> None:
        draft = self.draft
        if "ground" in self.moves and (plain_move := self.printed.pop("move", None)):
            draft.keep_as_text(f"Move {''.join(plain_move)}")
        if self.moves:
            self.printed.setdefault("move", (str(self._move()), ""))
        if set(self.moves) - {"ground", "air"}:
            draft.keep_as_text(f"{'; '.join(self._printed_moves)} (read as {self.printed['move'][0]})")
        for key in ("st", "dx", "iq", "ht", "hp", "fp", "will", "per", "speed", "move", "dodge", "sm"):
            if key not in self.printed:
                continue
            (text, tail), value = self.printed[key], self.number(key)
            label = key.upper() if len(key) == 2 else key.title()
            if value is not None or key not in ("sm", "hp"):
                draft.score(key, value or 0)
            if value is None and key != "fp":
                draft.note("Printed with no number, and taken as 0" if key in draft.scores else "Left out", label)
            if tail.strip("*† ") and not (key == "dodge" and "DB" in tail):
                draft.keep_as_text(f"{label} {text}{tail} (read as {text})")
        draft.complete_scores()
        draft.thrust_and_swing(*self._thrust_and_swing)
