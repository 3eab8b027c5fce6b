"""What a trait guards against or is hurt by, read from its prose: 'Burning or corrosion damage', 'not vs. silver'."""

import re
from typing import NamedTuple

from tierce_gurps.character.notation import KINDS, PIERCING, TYPES

_PHYSICAL = ("cr", "cut", "imp", *PIERCING)
_WORDS: dict[str, tuple[str, ...]] = {
    **{word: (short,) for short, long in TYPES.items() for word in (short, long)},
    **{word: (kind,) for word, kind in KINDS.items()},
    **dict.fromkeys(("fire", "flame", "flames", "heat"), ("fire",)),
    **dict.fromkeys(("acid", "corrosive"), ("cor",)),
    **dict.fromkeys(("physical", "kinetic"), _PHYSICAL),
    **{"piercing": PIERCING, "energy": ("burn",), "poison": ("tox",), "crush": ("cr",), "blunt": ("cr",)},
}
_FILLER = (
    r"\b(?:(?:very )?common|occasional|rare|rarity|wounding|multiplier|damage|attacks?|weapons?|limited|defen[cs]e|only"
    r"|vs|versus|against|to|from|by|the|all|achilles'?s? heel|x ?\d+|\d+ ?x|[+-]?\d+%?)\b"
)
_NOT_FIRE = ("cold", "electricity")
EXCEPTION = r"(?i)\b(?:not|except|unless|bane)\b([^;()]*)"


class Threats(NamedTuple):
    known: frozenset[str] = frozenset()  # types of damage, kinds of attack, and fire
    others: tuple[str, ...] = ()  # which only a weapon's own name or `kinds` can match

    def __bool__(self) -> bool:
        return bool(self.known or self.others)

    def include(self, damage_type: str, kinds: tuple[str, ...]) -> bool:
        """Fire is any burning damage but that of cold and electricity."""
        is_fire = damage_type == "burn" and not any(kind in kinds for kind in _NOT_FIRE)
        words = {damage_type, *kinds, *["fire"] * is_fire}
        if not self.known.isdisjoint(words):
            return True
        return any(words.issuperset(other.split()) for other in self.others)


def threats_in(text: str) -> Threats:
    known: set[str] = set()
    others = []
    for phrase in re.split(r"[,;:/&()]|\b(?:and|or)\b", text.lower().replace("×", "x").replace("’", "'")):
        words = re.findall(r"pi\+\+|pi[+-]|[^\W\d_]+", re.sub(_FILLER, " ", phrase))
        whole = " ".join(words).replace("cold iron", "iron")
        if found := _WORDS.get(whole):
            known.update(found)
        elif words and all(word in _WORDS for word in words):  # 'silver cutting' is narrower than either
            others.append(" ".join(_WORDS[word][0] for word in words))
        elif words:
            others.append(whole)
    return Threats(frozenset(known), tuple(dict.fromkeys(others)))
