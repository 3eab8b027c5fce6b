"""The game's shorthand for damage, parries and armour, read as people write it."""

import re
from collections.abc import Callable
from typing import Any

from tierce_engine import MOST_DICE, changed, fold, hint, plain, plain_dashes, record

TYPES = {
    "cr": "crushing", "cut": "cutting", "imp": "impaling", "pi-": "small piercing", "pi": "piercing",
    "pi+": "large piercing", "pi++": "huge piercing", "burn": "burning", "cor": "corrosion", "tox": "toxic",
    "fat": "fatigue",
}  # fmt: skip

PIERCING = ("pi-", "pi", "pi+", "pi++")
IMPALING_OR_PIERCING = ("imp", *PIERCING)
_TYPE_WORDS = {short: short for short in TYPES} | {long: short for short, long in TYPES.items()}
_TYPE_WORDS |= {"crush": "cr", "impale": "imp", "corrosive": "cor", "fire": "burn", "fp": "fat"}
_TYPE = "|".join(sorted(map(re.escape, _TYPE_WORDS), key=len, reverse=True))
_DAMAGE = (
    r"(?:(?P<base>thrust|thr|swing|sw)\s*(?:\+\s*(?P<more>\d{1,20})d6?)?|(?P<dice>\d{1,20})?\s*(?P<d>d)6?"
    r"|(?P<flat>\d{1,6}))"
    r"\s*(?P<adds>[+-]\s*\d{1,6})?\s*(?:[x×*]\s*(?P<times>\d{1,4}))?\s*(?:\(\s*(?P<divisor>\d{0,4}\.?\d{1,3}|∞)\s*\))?"
    rf"\s*(?:(?P<type>{_TYPE})(?![a-z+])\.?\s*(?P<note>.*))?"
)
IGNORES_ARMOUR = 9999.0
YARDS = r"x?(\d{1,3}(,\d{3}){1,2}|\d{0,7}\.?\d{1,3})"


def damage_type(word: str) -> str:
    """The abbreviation of a type of damage, however it is written."""
    found = _TYPE_WORDS.get(" ".join(word.lower().split()))
    if found is None:
        raise ValueError(f"'{word}' is not a type of damage. {hint(word, TYPES)}")
    return found


@record
class Damage:
    """`sw+1 cut`, `2d(2) pi`, `3dx5 cr ex`; or `special: …`, which is left to the game master."""

    base: str = ""  # "thr", "sw", or nothing for fixed dice
    dice: int = 0
    adds: int = 0
    times: int = 1
    divisor: float = 1.0
    type: str = ""
    note: str = ""

    @classmethod
    def parse(cls, text: str) -> "Damage":
        text = text.strip()
        if text[:7].lower() == "special":
            return cls(note=text[7:].strip(" :"))
        damage = cls.read(text)
        if not damage.type:
            raise ValueError(f"'{text}' needs a type, as in '{text} cr'. The types are {', '.join(TYPES)}")
        return damage

    @classmethod
    def read(cls, text: str) -> "Damage":
        """As `parse`, but the type may be missing."""
        found = re.fullmatch(_DAMAGE, text.strip(), re.IGNORECASE | re.ASCII)
        if not found:
            raise ValueError(f"'{text[:40]}' is not damage. Write it as 'sw+1 cut', '2d+1 pi' or 'special: any text'")
        divisor = IGNORES_ARMOUR if found["divisor"] == "∞" else float(found["divisor"] or 1)
        if not divisor or not int(found["times"] or 1):
            raise ValueError(f"'{text[:40]}' cannot divide or multiply by 0")
        dice = int(found["more"] or found["dice"] or bool(found["d"]))
        if dice > MOST_DICE:
            raise ValueError(f"'{text[:40]}' is past the limit of {MOST_DICE:,} dice")
        return cls(
            {"t": "thr", "s": "sw", "": ""}[(found["base"] or "")[:1].lower()],
            dice,
            int(found["flat"] or 0) + int("".join((found["adds"] or "0").split())),
            int(found["times"] or 1),
            divisor,
            damage_type(found["type"]) if found["type"] else "",
            (found["note"] or "").strip(),
        )

    def __str__(self) -> str:
        if not self.type:
            return f"special: {self.note}" if self.note else "special"
        return f"{self.amount} {self.type} {self.note}".strip()

    @property
    def amount(self) -> str:
        dice = "+".join(filter(None, (self.base, f"{self.dice}d" if self.dice else "")))
        adds = (
            (f"{self.adds:+}" if self.adds else "") if dice else str(self.adds) if self.adds >= 0 else f"0{self.adds}"
        )
        times = f"x{self.times}" if self.times != 1 else ""
        divisor = "" if self.divisor == 1 else "(∞)" if self.divisor == IGNORES_ARMOUR else f"({self.divisor:.7g})"
        return f"{dice}{adds}{times}{divisor}"


@record
class Parry:
    """`0`, `-1`, `0F`, `0U` or `no`. A number of 5 or more is the Parry itself, and not a modifier."""

    number: int = 0
    fencing: bool = False
    unbalanced: bool = False
    possible: bool = True

    @classmethod
    def parse(cls, text: str) -> "Parry":
        word = "".join(text.lower().split())
        if word in ("no", "none", "n/a", "-", ""):
            return cls(possible=False)
        found = re.fullmatch(r"([+-]?[0-9]{1,3})?([fu]{0,2})", word)
        if not found:
            raise ValueError(f"'{text[:40]}' is not a parry. Write it as 0, -1, 0F, 0U or no")
        return cls(int(found[1] or 0), "f" in found[2], "u" in found[2])

    def __str__(self) -> str:
        return f"{self.number}{'F' * self.fencing}{'U' * self.unbalanced}" if self.possible else "no"

    @property
    def is_score(self) -> bool:
        return self.number >= 5


KINDS = {
    **{kind: kind for kind in ("cold", "electricity", "magic", "silver", "iron", "wood", "holy", "sound", "light")},
    **dict.fromkeys(("electrical", "electric", "lightning"), "electricity"),
    **dict.fromkeys(("magical", "spell", "spells"), "magic"),
    **{"frost": "cold", "ice": "cold", "silvered": "silver", "wooden": "wood", "blessed": "holy", "sonic": "sound"},
}
"""What an attack may be besides its type of damage, by every word for it."""


@record
class Armour:
    """`4`; `4/2`, the second against crushing; `4 burn=6 cold=9`; `4*`, flexible; `6 hardened=1`; `6 ablative=4`."""

    dr: int = 0
    against: tuple[tuple[str, int], ...] = ()
    flexible: bool = False
    hardened: int = 0  # each level takes an armour divisor one step down
    ablative: int = 0  # how much of the DR wears away, a point for each point that it stops

    @classmethod
    def parse(cls, text: str) -> "Armour":
        found = re.fullmatch(
            r"(?:dr)?\s*([0-9]{1,6})\*?(?:\s*/\s*([0-9]{1,6}))?\*?((?:\s+[a-z+-]+=[0-9]{1,6})*)", text.strip().lower()
        )
        if not found:
            raise ValueError(f"'{text[:40]}' is not a DR. Write it as 4, '4/2' (2 against crushing) or '4*' (flexible)")
        written = {word: int(number) for word, _, number in (pair.partition("=") for pair in found[3].split())}
        hardened, ablative = written.pop("hardened", 0), written.pop("ablative", 0)
        against = {"cr": int(found[2])} if found[2] else {}
        against |= {KINDS.get(word) or damage_type(word): dr for word, dr in written.items()}
        return cls(int(found[1]), tuple(sorted(against.items())), "*" in text, hardened, ablative)

    def __str__(self) -> str:
        crushing = "".join(f"/{dr}" for kind, dr in self.against if kind == "cr")
        qualities = (pair for pair in (("hardened", self.hardened), ("ablative", self.ablative)) if pair[1])
        others = "".join(f" {kind}={dr}" for kind, dr in (*self.against, *qualities) if kind != "cr")
        return f"{self.dr}{crushing}{'*' * self.flexible}{others}"

    def plus(self, amount: int) -> "Armour":
        against = tuple((kind, max(0, number + amount)) for kind, number in self.against)
        return changed(self, dr=max(0, self.dr + amount), against=against)

    def versus(self, damage_type: str, kinds: tuple[str, ...] = ()) -> int:
        """A figure for one of the attack's kinds comes before a figure for its type."""
        if not self.against:
            return self.dr
        against = dict(self.against)
        return max((against[kind] for kind in kinds if kind in against), default=against.get(damage_type, self.dr))


def written_as(pattern: str, examples: str) -> Callable[[Any], str]:
    """Tidies a weapon statistic that is kept as text, and refuses one that does not fit the pattern."""

    def tidy(value: Any) -> str:
        written = ",".join(map(str, value)) if isinstance(value, list) else str(value)
        text = "".join(plain_dashes(plain(written)).split()).replace("×", "x")
        text = re.sub(r"(?i)(?<=\d)(?:yds?|yards?)\.?$", "", text)  # a reach or a range
        if text in ("", "-"):
            return ""
        if not re.fullmatch(pattern, text, re.IGNORECASE | re.ASCII):
            raise ValueError(f"should be like {examples}, not '{text[:40]}'")
        return text

    return tidy


def plain_dice(value: Any) -> str:
    """Tidies a thrust or a swing."""
    damage = Damage.read(plain_dashes(plain(str(value))))
    if damage.base or damage.type or damage.times != 1 or damage.divisor != 1:
        raise ValueError(f"should be dice such as 1d+2, not '{plain(str(value))[:40]}'")
    return damage.amount


def none_is_zero(value: Any) -> Any:
    return 0 if isinstance(value, str) and fold(value) in ("na", "none", "no", "-") else value
