"""A question that was left open under other rules: an earlier Tierce, or an earlier version of the ruleset."""

from typing import NamedTuple

from tierce_engine.api.scene import Scene
from tierce_engine.data.errors import TierceError
from tierce_engine.data.records import changed
from tierce_engine.model.log import Line, checksum
from tierce_engine.model.state import AnyFight, Pending
from tierce_engine.model.steps import Ask, Roll
from tierce_engine.turns.play import Play, shown
from tierce_saves.save.journal import Journal

NO_LONGER_ASKED = "The rules have changed since it was saved, and no longer ask its question. Type the action again."


class Asked(NamedTuple):
    request: Roll | Ask
    pending: Pending


def ask_again(journal: Journal, fight: AnyFight) -> Asked | None:
    """Run the waiting command as far as its question. None if today's rules do not come to that question."""
    saved = fight.pending
    try:  # with no kept dice, which after `back` would answer the very question
        outcome = Play(Scene(journal.rules, fight, journal.seed)).resume()
    except TierceError:
        return None
    now = outcome.fight.pending
    if not (saved and saved.question and now and now.question and outcome.request) or outcome.used:
        return None
    same_question = (now.command, now.question.who) == (saved.command, saved.question.who)
    same_rolls = shown(journal.rules, outcome.fight).rolls == shown(journal.rules, fight).rolls
    return Asked(outcome.request, now) if same_question and same_rolls else None


def with_todays_wording(journal: Journal, n: int) -> AnyFight:
    """The fight after entry `n`, ready to be played on.

    A waiting command knows its logged lines by checksums of their text. If the text has been reworded since, they
    would all seem new, and be logged and counted twice. So the checksums are worked out again, with the lines that
    they stand for, which an older save does not hold.
    """
    fight = journal.state(n)
    if not (journal.loaded and (fight.pending or fight.interrupted)):
        return fight
    interrupted = tuple(changed(turn, pending=_reworded(journal, n, turn.pending)) for turn in fight.interrupted)
    return changed(fight, pending=_reworded(journal, n, fight.pending), interrupted=interrupted)


def _reworded(journal: Journal, n: int, pending: Pending | None) -> Pending | None:
    if pending is None:
        return None
    # One that is set aside is run again in the last state in which its own question was the open one.
    at = next((at for at in journal.back_from(n) if journal.state(at).pending == pending), None)
    asked = ask_again(journal, journal.state(at)) if at and at <= journal.loaded else None
    if asked:
        pending = changed(pending, told=asked.pending.told, announced=asked.pending.announced)
    elif at and pending.told and not pending.announced:
        pending = changed(pending, announced=_logged(journal, at, pending.told))
    return changed(pending, under=_reworded(journal, n, pending.under))


def _logged(journal: Journal, n: int, told: tuple[int, ...]) -> tuple[Line, ...]:
    """The lines with these checksums, from entry `n` back. Nothing, unless all are found."""
    found: dict[int, Line] = {}
    for at in journal.back_from(n):
        found = {checksum(line): changed(line, when="") for line in journal.entry(at).lines} | found
        if found.keys() >= set(told):
            return tuple(found[one] for one in told)
    return ()
