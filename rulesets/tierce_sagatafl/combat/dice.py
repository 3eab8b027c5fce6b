"""The d12 pool. A throw's total is its Successes, or with none the size of the failure: -1 is f-1, -4 is F-4."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from math import comb

from tierce_engine import Dice, Refusal, Throw, record

EASIEST_RD, NORMAL_RD, HARDEST_RD = 2, 8, 12
DISASTROUS = -6


@record
class Pool(Dice):
    """d12s held against a Roll Difficulty. A Safe roll cannot Fumble; it succeeds on `needs` Successes."""

    number: int
    safe: bool = False
    needs: int = 1

    def __str__(self) -> str:
        return f"{self.number}d12"

    @property
    def sides(self) -> Sequence[int]:
        return [12] * self.number

    def count(self, faces: tuple[int, ...], target: int | None) -> Throw:
        """Each die at or above the RD is a Success (wiki: Roll mechanic)."""
        rd = _rd(target)
        successes = len([face for face in faces if face >= rd])
        return Throw(successes or self._failure(rd - max(faces)), faces)

    def _failure(self, gap: int) -> int:
        """House rule: the failure is as large as the gap from the highest die to the RD, up to F-6."""
        return -1 if self.safe else max(DISASTROUS, -gap)

    def read(self, text: str, target: int | None) -> Throw:
        if text == "ok":
            return Throw(1, vague=text)
        if text in ("fail", "f", "0", "0s"):
            return Throw(-1)
        if found := re.fullmatch(r"(?:by)?\+?([1-9]\d{0,8})s?", text):
            if int(found[1]) > self.number:
                raise Refusal(f"{self} gives at most {self.number}S; put faces in brackets")
            return Throw(int(found[1]))
        if found := re.fullmatch(r"(?:f-?|by-|-)([1-9]\d{0,8})", text):
            worst = min(-DISASTROUS, _rd(target) - 1)
            if int(found[1]) > worst:
                raise Refusal(f"the worst result at RD {_rd(target)} is {result_name(-worst)}")
            return Throw(self._failure(int(found[1])))
        raise Refusal(f"type {self.example}")

    def outcomes(self, target: int | None) -> Mapping[Throw, int]:
        return _outcomes(self, _rd(target))

    def succeeds(self, total: int, target: int) -> bool:
        return total >= self.needs

    def show(self, throw: Throw) -> str:
        return f"{throw.vague or result_name(throw.total)} on {self}"

    @property
    def example(self) -> str:
        return "the Successes (3s), a failure (f-1 to f-6), or [faces]"


def result_name(total: int) -> str:
    return f"{total}S" if total > 0 else "f-1" if total == -1 else f"F{total}"


def _rd(target: int | None) -> int:
    return NORMAL_RD if target is None else min(HARDEST_RD, max(EASIEST_RD, target))


@cache
def pool(number: int, safe: bool) -> Pool:
    return Pool(max(1, number), safe)


@cache
def _outcomes(dice: Pool, rd: int) -> Mapping[Throw, int]:
    """How many ways each result can fall."""
    n, good_faces, bad_faces = dice.number, 13 - rd, rd - 1
    ways: dict[Throw, int] = {}
    for highest in range(1, rd):
        failure = Throw(dice._failure(rd - highest))
        ways[failure] = ways.get(failure, 0) + highest**n - (highest - 1) ** n
    for successes in range(1, n + 1):
        ways[Throw(successes)] = comb(n, successes) * good_faces**successes * bad_faces ** (n - successes)
    return ways
