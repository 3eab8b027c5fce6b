"""Line mode: a seat in plain lines, for a screen reader, a pipe or a terminal that cannot draw."""

import os
import queue
import threading
from collections.abc import Callable, Iterator

from tierce_engine.data import limits
from tierce_saves.files import decode
from tierce_table.clients.socket import LOST, SocketClient
from tierce_table.hosting.folders import Ticket
from tierce_table.hosting.wire import Update
from tierce_table.views.drawing.legend import map_page
from tierce_table.views.messages import Reply, View
from tierce_table.views.transcript import page_text, question_text, roster_text

_LINE_BYTES = 4 * limits.COMMAND_CHARACTERS + 4
_ACTIONS_NAMED = 10


def read_lines(descriptor: int) -> Iterator[str]:
    """Lines as they come, with no buffer that a waiting thread would hold at exit. An endless one is cut short."""
    held = b""
    while True:
        try:
            data = os.read(descriptor, 4096)
        except OSError:
            data = b""
        if not data:
            yield from [decode(held)] if held else []
            return
        *lines, held = (held + data).split(b"\n")
        yield from (decode(line).strip() for line in lines)
        held = held[:_LINE_BYTES]


class Narrator:
    """Turns each update into the lines that say what is new in it."""

    def __init__(self, bell: bool) -> None:
        self.bell = "\a" if bell else ""
        self.view: View | None = None
        self.decision = 0

    def tell(self, update: Update) -> Iterator[str]:
        view, before = update.view, self.view
        if before is None or view.title != before.title:
            yield f"{view.title} · {view.game} · {view.seat or 'Game master'}. Type help for the words, or look."
        if view.notice.startswith("Since you last typed") and view.notice != (before and before.notice):
            yield "Since you last typed:"
        for paragraph in update.news:
            number = f"{paragraph.number if paragraph.when and paragraph.number else '':>3} " * view.gm
            yield f"{number}{paragraph.when or '  '} {paragraph.text}"
        yield from (f'" {line}' for line in update.heard)
        if before is None or view.present != before.present:
            yield f"Connected: {', '.join(view.present)}."
        if before is None or view.seat != before.seat:
            yield from look(view, self.bell)
        elif _turn(view) != _turn(before) or (view.awaited and update.decision != self.decision):
            yield f"{view.clock}. {view.status}."
            yield from _prompt(view, "" if before.awaited else self.bell)
        self.view, self.decision = view, update.decision


def _turn(view: View) -> object:
    return view.clock, view.status, view.question, view.awaited


def _prompt(view: View, bell: str) -> Iterator[str]:
    bell = bell if view.awaited else ""
    if view.question:
        yield bell + question_text(view.question)
    elif view.awaited:
        usual = [action.name for action in view.actions if action.common][:_ACTIONS_NAMED]
        yield f"{bell}? {view.up}'s turn [{', '.join(usual)}]"


def look(view: View, bell: str = "") -> Iterator[str]:
    yield from roster_text(view)
    for row in view.modifiers:
        yield "  " + ", ".join(filter(None, (f"{row.amount} {row.label}", row.scope, row.ending)))
    yield from _prompt(view, bell)


def _reply_text(reply: Reply) -> Iterator[str]:
    yield from (f"! {line}" for line in reply.refusal.splitlines())
    yield from reply.notices
    yield from page_text(reply.page) if reply.page else ()


def play_in_lines(
    ticket: Ticket, typed: Iterator[str], say: Callable[[str], None], *, bell: bool, ascii: bool = False
) -> str:
    """Play until the input ends or the seat leaves. Returns why the host put the seat out, if it did."""
    narrator, printing = Narrator(bell), threading.Lock()
    turns: queue.Queue[str | None] = queue.Queue()
    room_for_more = threading.Semaphore(1)

    def put(lines: Iterator[str]) -> None:
        with printing:
            try:
                for line in lines:
                    say(line)
            except (OSError, SystemExit):  # nobody is reading any more; standard output says so by exiting
                turns.put(None)

    was_lost = False

    def changed() -> None:
        nonlocal was_lost
        if client.ended:
            turns.put(None)
        elif client.lost != was_lost:
            was_lost = client.lost
            put(iter([LOST if was_lost else "The connection is back."]))
        elif client.late:
            put(iter([f"! {client.late}"]))
            client.late = ""

    def read() -> None:
        for line in typed:
            room_for_more.acquire()
            turns.put(line)
        turns.put(None)

    client = SocketClient(ticket, lambda update: put(narrator.tell(update)))
    client.watch(changed)
    changed()
    threading.Thread(target=read, daemon=True).start()
    try:
        while (line := turns.get()) is not None:
            view = client.view(0)  # a line is typed against what has been printed
            if line.lower() == "look":
                put(look(view))
            else:
                reply = client.send(line)
                if reply.shows_map and ascii and (view := client.view(0)).map:  # the host cannot know this terminal
                    reply = Reply(notices=reply.notices, page=map_page(view, ascii=True))
                put(_reply_text(reply))
                if reply.quit:
                    return ""
            room_for_more.release()
        return client.ended
    finally:
        client.close()
        printing.acquire(timeout=1)  # let a line that is being printed finish
