"""Damage as it is written on a sheet, Damage Classes, and the dice that are counted for STUN and BODY."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, Self

from attrs import frozen

from tierce_engine import Dice, Refusal, Throw

Kind = Literal["normal", "killing", "nnd"]

MOST_DICE = 200
_WORDS: dict[str, Kind] = {
    **dict.fromkeys(("n", "normal", "ha", "blast", "eb"), "normal"),
    **dict.fromkeys(("k", "killing", "kill", "ka", "hka", "rka"), "killing"),
    "nnd": "nnd",
}
_DICE = r"(\d{0,4}?) ?(?:\+ ?)?(½|1/2|\.5)? ?d6?(?: ?([+-]) ?(\d{1,3}))?|(\d{1,3})(?: ?(?:pips?|points?))?"


@frozen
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
        kinds = {_WORDS.get(word) for word in words} or {"normal"}
        kind = kinds.pop()
        if not found or kinds or kind is None:
            raise ValueError(f"should be damage such as '8d6 normal', '1½d6 killing' or '2d6 nnd', not '{text[:40]}'")
        if found[6]:
            return cls(0, False, int(found[6]), kind)
        dice = int(found[2] or (0 if found[3] else 1))
        if dice > MOST_DICE:
            raise ValueError(f"should have at most {MOST_DICE} dice")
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
        """Its Damage Classes."""
        if self.kind == "killing":
            return 3 * self.dice + 2 * self.half + (self.pips if abs(self.pips) == 1 else 0)
        return 2 * self.dice + self.half if self.kind == "nnd" else self.dice

    def plus(self, classes: int, half: bool = False) -> "Damage":
        """With more Damage Classes, or fewer. Only Normal damage can use the `half` that is left over from STR."""
        if self.kind == "normal":
            dice, odd = divmod(max(0, 2 * (self.dice + classes) + self.half + half), 2)
            return Damage(dice, bool(odd), self.pips if dice or odd else max(0, self.pips))
        if not classes:
            return self
        total = max(0, self.classes + classes)
        if self.kind == "nnd":
            return Damage(total // 2, total % 2 == 1, self.pips, "nnd")
        spare = self.pips if abs(self.pips) > 1 and total else 0
        return Damage(total // 3, total % 3 == 2, (total % 3 == 1) + spare, "killing")


def _halved(face: int) -> int:
    return (face + 1) // 2


@frozen
class DamageDice(Dice):
    """A throw of Normal damage has STUN, then BODY. Killing has BODY, then STUN only if that was typed too."""

    damage: Damage
    multipliers: tuple[int, ...] = (1, 2, 3)

    def __str__(self) -> str:
        return str(self.damage)

    @property
    def sides(self) -> Sequence[int]:
        return [6] * (self.damage.dice + self.damage.half)

    @property
    def example(self) -> str:
        return {"normal": "STUN/BODY, or [faces]", "killing": "BODY, STUN/BODY, or [faces]"}.get(
            self.damage.kind, "STUN, or [faces]"
        )

    def count(self, faces: tuple[int, ...], target: int | None) -> Throw:
        damage = self.damage
        whole = faces[: damage.dice]
        total = max(0, sum(whole) + damage.pips + (_halved(faces[-1]) if damage.half else 0))
        if damage.kind != "normal":
            return Throw(total, faces)
        return Throw(total, faces, len(whole) + whole.count(6) - whole.count(1) + (damage.half and faces[-1] > 3))

    def read(self, text: str, target: int | None) -> Throw:
        found = re.fullmatch(r"(\d{1,6})(?:/(\d{1,6}))?", text)
        if not found:
            raise Refusal(f"type {self.example}")
        first, body, kind = int(found[1]), int(found[2]) if found[2] else None, self.damage.kind
        total = body if kind == "killing" and body is not None else first
        low, high = (self.count((face,) * len(self.sides), None).total for face in (1, 6))
        if not low <= total <= high:
            raise Refusal(f"{self} gives {low} to {high} {'BODY' if kind == 'killing' else 'STUN'}")
        if body is None or (kind == "nnd" and body == 0):
            return Throw(total)
        if kind == "killing":
            if not any(first == body * times for times in self.multipliers):
                raise Refusal(f"its STUN is the BODY times {self.multipliers[0]} to {self.multipliers[-1]}")
            return Throw(body, (), first)
        bodies = self.bodies(total) if kind == "normal" else [0]
        if body not in bodies:
            span = f"{bodies[0]} to {bodies[-1]}" if bodies[1:] else bodies[0]
            raise Refusal(f"{total} STUN on {self} comes with {span} BODY")
        return Throw(total, (), body)

    def bodies(self, stun: int) -> list[int]:
        """Each BODY that Normal dice can show with this much STUN."""
        dice, found = self.damage.dice, set[int]()
        halves = {(_halved(face), face > 3) for face in range(1, 7)} if self.damage.half else {(0, False)}
        totals = [stun - self.damage.pips] if stun else range(1 - self.damage.pips)
        for left, extra in ((total - half, extra) for total in totals for half, extra in halves):
            for sixes in range(dice + 1):
                # With the other dice from 1 to 5, the sum bounds how many of them can be ones.
                rest, count = left - 6 * sixes, dice - sixes
                ones = range(max(0, 2 * count - rest), min(count, (5 * count - rest) // 4) + 1)
                found.update(range(dice + sixes + extra - ones.stop + 1, dice + sixes + extra - ones.start + 1))
        return sorted(found)

    def outcomes(self, target: int | None) -> Mapping[Throw, int]:
        damage, normal = self.damage, self.damage.kind == "normal"
        whole = [(face, normal * (1 + (face == 6) - (face == 1))) for face in range(1, 7)]
        half = [(_halved(face), int(normal and face > 3)) for face in range(1, 7)]
        ways = Counter({(damage.pips, 0): 1})
        for die in [whole] * damage.dice + [half] * damage.half:
            last, ways = ways, Counter()
            for (total, body), count in last.items():
                for more, more_body in die:
                    ways[total + more, body + more_body] += count
        throws: Counter[Throw] = Counter()
        for (total, body), count in ways.items():
            throws[Throw(max(0, total), (), body if normal else None)] += count
        return throws

    def show(self, throw: Throw) -> str:
        if throw.second is None:
            return str(throw.total)
        return f"{throw.second}/{throw.total}" if self.damage.kind == "killing" else f"{throw.total}/{throw.second}"


@frozen
class Multiplier(Dice):
    """The die for a Killing attack's STUN: ½d6, or in the 5th edition 1d6-1, and never less than 1."""

    edition: int
    bonus: int = 0

    def __str__(self) -> str:
        adds = self.bonus - (self.edition == 5)
        return f"{'1d6' if self.edition == 5 else '½d6'}{f'{adds:+}' if adds else ''}"

    @property
    def sides(self) -> Sequence[int]:
        return (6,)

    def count(self, faces: tuple[int, ...], target: int | None) -> Throw:
        rolled = max(1, faces[0] - 1) if self.edition == 5 else _halved(faces[0])
        return Throw(max(1, rolled + self.bonus), faces)

    def read(self, text: str, target: int | None) -> Throw:
        totals = [throw.total for throw in self.outcomes(None)]
        if text not in map(str, totals):
            raise Refusal(f"{self} gives {totals[0]} to {totals[-1]}; for the face of the die, type [5] or the like")
        return Throw(int(text))

    def outcomes(self, target: int | None) -> Mapping[Throw, int]:
        return Counter(Throw(self.count((face,), None).total) for face in range(1, 7))
