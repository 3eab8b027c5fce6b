"""A seat's lines: the host takes its own words, stops a stale command, and passes the rest to the table."""

from contextlib import suppress

from tierce_engine.data.errors import Refusal, TierceError
from tierce_engine.data.records import changed
from tierce_engine.data.text import fold
from tierce_table.hosting.commands import WORDS, Said, words_for
from tierce_table.hosting.room import Connection, Room
from tierce_table.language.meaning import meaning
from tierce_table.language.syntax import split, tidy
from tierce_table.views.messages import Page, PageRow, Preview, Reply, Section
from tierce_table.views.pages import PAGES

MOVED_ON = "The table moved on while you typed, so nothing was done. Look, and send it again if it still fits."
REPEATED = "That has been done once already."


def obey(room: Room, connection: Connection, line: str, decision: int) -> Reply | None:
    """None means not yet: it is a hidden fighter's turn, which a refusal would give away."""
    try:
        return _obey(room, connection, line, decision)
    except TierceError as error:
        return Reply(refusal=str(error))


def _obey(room: Room, connection: Connection, line: str, decision: int) -> Reply | None:
    chair, presence = room.chair_of(connection), room.presence(connection.name)
    word, _, rest = tidy(line).partition(" ")
    word, mine = word.lower(), words_for(chair.seat)
    if word in mine:
        return mine[word].run(Said(room, connection, rest))
    if word in WORDS:
        raise Refusal(f"Only the game master can use {word}.")
    if word == "help" and rest.lower() in mine:
        found = mine[rest.lower()]
        return Reply(page=Page(rest.lower(), (Section(found.usage, found.help),)))
    if word == "view" and chair.seat.is_gm:
        for member in room.seating.guests:
            if fold(member.name) == fold(rest):
                chair.eyes = room.seat_of(member.name)
                return Reply()
    if decision != room.decision(connection.name):
        if presence.last_taken == (decision, line):
            raise Refusal(REPEATED)
        if not _is_timeless(room, connection, line):
            raise Refusal(MOVED_ON)
    entries = len(room.table.journal.places)
    reply = chair.send(line)
    if len(room.table.journal.places) > entries:
        presence.last_taken = decision, line
    elif reply.refusal and room.only_seems_awaited(connection.name):
        seeming = chair.preview(line)
        if seeming.action and not seeming.problem:
            return None
    if reply.page and reply.page.title == "Help":
        rows = tuple(PageRow(name, one.help, typed=f"{name} ") for name, one in mine.items())
        page = changed(reply.page, sections=(*reply.page.sections, Section("At a shared table", rows=rows)))
        return changed(reply, page=page)
    return reply


def _is_timeless(room: Room, connection: Connection, line: str) -> bool:
    """Whether a line means the same whoever is up: a page, or one of the game master's edits."""
    table, seat = room.table, connection.chair.seat
    with suppress(TierceError):
        meant = meaning(seat.known_scene(table.scene), seat, split(line), table.request_for(seat))
        return meant.word in (*PAGES, "quit", "view", "save") or bool(meant.action and meant.action.when == "gm")
    return False


def preview(room: Room, connection: Connection, line: str) -> Preview:
    try:
        tidy(line)
    except Refusal as error:
        return Preview(problem=str(error))
    chair = room.chair_of(connection)
    word, space, rest = line.lstrip().partition(" ")
    word, mine = word.lower(), words_for(chair.seat)
    if word in mine and space:
        done, _, begun = rest.rpartition(" ")
        offers = mine[word].offers(Said(room, connection, done.strip()))
        before = line[: len(line) - len(begun)]
        return Preview(help=mine[word].hint, completions=_completed(before, begun, offers))
    found = chair.preview(line)
    if not space:
        completions = found.completions + _completed("", word, list(mine))
        if word in mine:
            return Preview(help=mine[word].hint, completions=completions)
        if found.problem and len(completions) > len(found.completions):
            return Preview(completions=completions)  # it is on its way to a word of the host's
        return changed(found, completions=completions)
    if word == "help":
        return changed(found, completions=found.completions + _completed("help ", rest, list(mine)))
    return found


def _completed(before: str, begun: str, words: list[str]) -> tuple[str, ...]:
    fitting = (word for word in words if fold(word).startswith(fold(begun)))
    return tuple(before + word + ("" if word.endswith("=") else " ") for word in fitting)
