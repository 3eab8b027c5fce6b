"""Dice that name their roller, as in `@ bo:11`. Names are looked up in the scene that the seat knows."""

import re
from collections.abc import Iterable

from tierce_engine.api.names import Names
from tierce_engine.api.scene import AnyScene
from tierce_engine.data.errors import Refusal
from tierce_engine.data.text import fold, matching, quoted
from tierce_engine.model.log import mention
from tierce_engine.turns.typed_ahead import named_die
from tierce_table.seats import Seat

_NAMED = re.compile(r'("[^"]*"|[^":]+?)\s*:\s*(.*)')
_WORDS_IN_A_NAME = 6


def with_rollers(scene: AnyScene, seat: Seat, typed: Iterable[str]) -> tuple[str, ...]:
    """The dice, with each typed name turned into a fighter whom the seat runs."""
    dice: list[str] = []
    for die in typed:
        found = _NAMED.fullmatch(die)
        if not found:
            dice.append(die)
            continue
        names, name, result = Names(scene.fighters), found[1].strip('"'), found[2]
        for count in range(min(len(dice), _WORDS_IN_A_NAME - 1), 0, -1):  # `bandit 3:11`, with no quotes
            words = [*dice[-count:], name]
            if names.span(words, exact=False, groups=False) == len(words):
                name, dice = names.joined(words), dice[:-count]
                break
        if name.isdecimal() and name not in names.ids:  # a game may write its own results so
            dice.append(die)
            continue
        roller = names.one(name)
        if not seat.runs(roller):
            raise Refusal(f"You do not play {mention(roller)}.")
        if not result:
            raise Refusal(f"Put {mention(roller)}'s result after the colon, as in {quoted(name)}:11.")
        dice.append(named_die(roller, result))
    return tuple(dice)


def roller_completions(scene: AnyScene, seat: Seat, line: str) -> list[str]:
    """The lines that one which ends among its dice could become, with a roller's name."""
    found = re.fullmatch(r"(.*@(?:[^;@]*[\s,])?)([^\W\d][^\s,:;@]*)?", line)
    if not (found and seat.types_dice) or line.count("[") > line.count("]") or found[1].rstrip().endswith(":"):
        return []
    names = [fighter.name for fighter in scene.fighters if seat.runs(fighter.id)]
    begun = found[2] or ""
    starting = [name for name in names if fold(name).startswith(fold(begun))]
    return [f"{found[1]}{quoted(fold(name))}:" for name in starting or matching(begun, names)]
