"""What practice fights came to, as a page for people and as data for programs."""

import math
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from tierce_engine.data.text import listing
from tierce_table.simulation.practice import Practice
from tierce_table.simulation.runs import Result, Sides
from tierce_table.views.messages import Page, PageRow, Section

_Z = 1.959964  # 95% of a normal distribution lies within this many deviations
_BARS = 10


def interval(count: int, fights: int) -> tuple[float, float]:
    """The 95% Wilson interval of a share, which stays honest near 0 and 1."""
    if not fights:
        return 0.0, 1.0
    middle, whole = count + _Z**2 / 2, fights + _Z**2
    spread = _Z * math.sqrt(count * (fights - count) / fights + _Z**2 / 4)
    return max(0.0, (middle - spread) / whole), min(1.0, (middle + spread) / whole)


def _sides(practice: Practice) -> list[str]:
    return list(dict.fromkeys(one.side for one in practice.fight.fighters.values()))


def _stalemates(result: Result) -> list[Sides]:
    return [sides for sides in result.endings if len(sides) > 1]


def _mean(result: Result) -> float:
    return sum(rounds * count for rounds, count in result.lengths.items()) / max(result.fights, 1)


def _length_at(result: Result, share: float) -> int:
    """The number of rounds within which this share of the fights ended."""
    lengths = sorted(result.lengths)
    totals = accumulate(result.lengths[rounds] for rounds in lengths)
    return next((rounds for rounds, total in zip(lengths, totals, strict=True) if total >= share * result.fights), 0)


def result_data(practice: Practice, result: Result) -> dict[str, Any]:
    wins = {side: result.endings[side,] for side in _sides(practice)}
    return {
        "fights": result.fights,
        "actions": result.actions,
        "seed": practice.seed,
        "wins": wins,
        "intervals": {side: [round(end, 4) for end in interval(won, result.fights)] for side, won in wins.items()},
        "draws": result.endings[()],
        "stalemates": sum(result.endings[sides] for sides in _stalemates(result)),
        "cap": practice.rounds,
        "rounds": {str(rounds): result.lengths[rounds] for rounds in sorted(result.lengths)},
        "refused": result.refused,
        "fighters": {
            one.name: {"side": one.side, "tactic": one.tactic, "falls": result.falls[one.id]}
            for one in practice.fight.fighters.values()
        },
    }


def result_page(practice: Practice, result: Result) -> Page:
    fight, fights = practice.fight, result.fights
    if not fights:
        return Page("Practice fights", (Section(text="No fight was finished."),))
    unit = practice.rules.schedule.round_name
    length = f"Mean {_mean(result):.1f}, median {_length_at(result, 0.5)}; 9 in 10 within {_length_at(result, 0.9)}."
    falls = (PageRow(one.name, one.side, 100 * result.falls[one.id] / fights) for one in fight.fighters.values())
    sections = (
        Section("Wins, with 95% intervals", rows=tuple(_endings(practice, result))),
        Section(f"{unit}s fought", length, tuple(_histogram(result))),
        Section("Chance to be down at the end", rows=tuple(falls)),
        Section("Assuming", "\n".join(_assumptions(practice, result))),
    )
    return Page(f"{fight.title}: {fights:,} practice fight{'s' * (fights != 1)}, seed {practice.seed}", sections)


def _endings(practice: Practice, result: Result) -> Iterator[PageRow]:
    rows: list[tuple[str, list[Sides]]] = [(side, [(side,)]) for side in _sides(practice)]
    if result.endings[()]:
        rows.append(("all down", [()]))
    if _stalemates(result):
        rows.append(("stalemate", _stalemates(result)))
    for label, endings in rows:
        count = sum(result.endings[sides] for sides in endings)
        low, high = interval(count, result.fights)
        example = f", as in fight {min(result.first[sides] for sides in endings)}" if count else ""
        yield PageRow(label, f"{100 * low:.1f} to {100 * high:.1f}%{example}", 100 * count / result.fights)


def _histogram(result: Result) -> Iterator[PageRow]:
    """Equal bars over all but the longest hundredth of the fights, and one for those."""
    shortest, usual, longest = min(result.lengths), _length_at(result, 0.99), max(result.lengths)
    width = math.ceil((usual - shortest + 1) / _BARS)
    spans = [(low, low + width - 1) for low in range(shortest, usual + 1, width)]
    if longest > spans[-1][1]:
        spans.append((spans[-1][1] + 1, longest))
    for low, high in spans:
        count, high = sum(n for rounds, n in result.lengths.items() if low <= rounds <= high), min(high, longest)
        yield PageRow(f"{low}-{high}" if high > low else str(low), percent=100 * count / result.fights)


def _assumptions(practice: Practice, result: Result) -> Iterator[str]:
    fight, schedule = practice.fight, practice.rules.schedule
    for tactic in practice.rules.tactics:
        if names := [one.name for one in fight.fighters.values() if one.tactic == tactic.name]:
            who = "everyone" if len(names) == len(fight.fighters) else listing(names)
            yield f"The {tactic.name} tactic, for {who}: {tactic.help.rstrip('.')}."
    if fight.clock.round:
        again = " The open action gets new dice, except those that were typed." if fight.pending else ""
        yield f"Each fight goes on from {schedule.describe(fight.clock)}, without any waiting group orders.{again}"
    yield "Nobody is hidden, flees or surrenders."
    yield f"A fight that is undecided after {practice.rounds} {schedule.round_name.lower()}s is a stalemate."
    if result.first_refusal:
        number, reason = result.first_refusal
        yield f"{result.refused:,} turns were passed because a tactic was refused, first in fight {number}: {reason}"
