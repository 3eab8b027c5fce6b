"""Several fighters in one sentence of the log."""

from tierce_engine.data.text import listing
from tierce_engine.model.state import AnyFighter


def listed(fighters: list[AnyFighter]) -> str:
    """A list of fighters, with a run of numbered copies cut short: 'Ana and Bandit 1 to Bandit 5'."""
    runs: list[list[AnyFighter]] = []
    for fighter in fighters:
        if runs and _follows(runs[-1][-1], fighter):
            runs[-1].append(fighter)
        else:
            runs.append([fighter])
    return listing([name for run in runs for name in ([_span(run[0], run[-1])] if run[3:] else map(str, run))])


def _span(first: AnyFighter, last: AnyFighter) -> str:
    """Plain names still read as a run after one is changed, but only a mention keeps a hidden fighter secret."""
    return f"{first} to {last}" if first.hidden else f"{first.name} to {last.name}"


def _follows(one: AnyFighter, other: AnyFighter) -> bool:
    stem, _, number = one.name.rpartition(" ")
    return number.isdecimal() and other.name == f"{stem} {int(number) + 1}" and one.hidden == other.hidden
