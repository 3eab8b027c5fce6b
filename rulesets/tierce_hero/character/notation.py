"""Damage as it is written on a sheet, and its Damage Classes."""

import re
from typing import Literal, Self

from tierce_engine import MOST_DICE, record

Kind = Literal["normal", "killing", "nnd"]

STR_PER_DC = 5
POINTS_PER_DC = 5
_POINTS_FOR_PIP, _POINTS_FOR_HALF_DIE = 2, 3  # of Normal damage
_KIND_NAMES: dict[str, Kind] = {
    **dict.fromkeys(("n", "normal", "ha", "blast", "eb"), "normal"),
    **dict.fromkeys(("k", "killing", "kill", "ka", "hka", "rka"), "killing"),
    "nnd": "nnd",
}
_DICE = r"(\d{0,20}?) ?(?:\+ ?)?(½|1/2|\.5)? ?d6?(?: ?([+-]) ?(\d{1,3}))?|(\d{1,3})(?: ?(?:pips?|points?))?"


class TooManyDice(ValueError):
    """Damage that is well written, and past the limit."""


@record
class Damage:
    """So many d6, perhaps a half die and some pips, of one kind: `1½d6 killing`."""

    dice: int
    half: bool = False
    pips: int = 0
    kind: Kind = "normal"

    @classmethod
    def parse(cls, text: str) -> Self:
        found = re.fullmatch(rf"(?:([a-z]{{2,}})[ :]*)?(?:{_DICE})[ ,(]*([a-z]*)\)?(?: damage)?", text.lower().strip())
        words = [word for word in (found[1], found[7]) if word] if found else []
        kinds = {_KIND_NAMES.get(word) for word in words} or {"normal"}
        kind = kinds.pop()
        if not found or kinds or kind is None:
            raise ValueError(f"should be damage such as '8d6 normal', '1½d6 killing' or '2d6 nnd', not '{text[:40]}'")
        if found[6]:
            return cls(0, False, int(found[6]), kind)
        dice = int(found[2] or (0 if found[3] else 1))
        if dice > MOST_DICE:
            raise TooManyDice(f"is past the limit of {MOST_DICE:,} dice")
        pips = int(found[4] + found[5]) if found[5] else 0
        return cls(dice, bool(found[3]), pips if dice or found[3] else max(0, pips), kind)

    def __str__(self) -> str:
        return f"{self.amount} {self.kind}"

    @property
    def amount(self) -> str:
        if not (self.dice or self.half):
            return str(self.pips)
        return f"{self.dice or ''}{'½' * self.half}d6{f'{self.pips:+}' if self.pips else ''}"

    @property
    def classes(self) -> int:
        """Its Damage Classes: a die is 1 of Normal damage, 2 of NND and 3 of Killing."""
        if self.kind == "killing":
            for_half_die = 2 if self.half else 0
            for_pip = self.pips if self.pips in (1, -1) else 0
            return 3 * self.dice + for_half_die + for_pip
        if self.kind == "nnd":
            return 2 * self.dice + (1 if self.half else 0)
        return self.dice

    def plus(self, classes: int, half_die: bool = False) -> "Damage":
        """With more Damage Classes, or fewer. Only Normal damage can use a half die that is left over from STR."""
        if self.kind == "normal":
            return self._normal_plus(classes, half_die)
        if not classes:
            return self
        total = max(0, self.classes + classes)
        if self.kind == "nnd":
            dice, rest = divmod(total, 2)
            return Damage(dice, half=rest == 1, pips=self.pips, kind="nnd")
        # Killing damage climbs by a pip, then a half die, then a die. Larger adds are not DCs, and are kept.
        dice, rest = divmod(total, 3)
        larger_adds = self.pips if abs(self.pips) > 1 and total else 0
        return Damage(dice, half=rest == 2, pips=(1 if rest == 1 else 0) + larger_adds, kind="killing")

    def plus_points(self, points: int) -> "Damage":
        """With Character Points that fall short of a Damage Class. They buy a pip or a half die of Normal damage."""
        if self.kind != "normal" or not points:
            return self
        own_pip = 1 if self.pips == 1 else 0
        dice, rest = divmod(points + _POINTS_FOR_HALF_DIE * self.half + _POINTS_FOR_PIP * own_pip, POINTS_PER_DC)
        pip = 1 if rest == _POINTS_FOR_PIP else 0
        return Damage(self.dice + dice, half=rest >= _POINTS_FOR_HALF_DIE, pips=self.pips - own_pip + pip)

    def halved(self) -> "Damage":
        """Half of Normal damage, to the half die."""
        dice, rest = divmod(self.dice, 2)
        return Damage(dice, half=rest == 1)

    def _normal_plus(self, classes: int, half_die: bool) -> "Damage":
        half_dice = max(0, 2 * (self.dice + classes) + self.half + half_die)
        dice, rest = divmod(half_dice, 2)
        return Damage(dice, half=rest == 1, pips=self.pips if half_dice else max(0, self.pips))


def str_damage(strength: int) -> Damage:
    """1d6 of Normal damage for each 5 STR, and a half die for 3 or 4 left over."""
    dice, rest = divmod(max(0, strength), STR_PER_DC)
    return Damage(dice, half=rest >= 3)
