"""A hosted fight and the people at it, without the sockets: what each is sent, and what each may do."""

import time
from collections import deque
from collections.abc import Callable

from attrs import define, field

from tierce_engine.data.errors import Refusal, TierceError
from tierce_engine.data.records import changed
from tierce_engine.data.text import fold
from tierce_saves.save.log import Paragraph, log_up_to, paragraphs_in
from tierce_table.clients.local import LocalClient
from tierce_table.hosting.seating import GAME_MASTER, Member, Seating
from tierce_table.hosting.wire import MOST_PARAGRAPHS, LineRequest, Update, situation
from tierce_table.seats import Seat
from tierce_table.table import Table
from tierce_table.views.messages import View

LINKS_PER_SEAT = 4
CHAT_KEPT = 50
_NEWS_KEPT = 200
_CHAT_BURST, _CHAT_SECONDS = 10, 10.0
_DECISIONS_PER_RUN = 10**9  # so that a number from before a restart is never current


@define
class Presence:
    """What the host remembers of a seat while it runs. Every count in it follows only what that seat may see."""

    decision: int
    situation: object = None
    last_taken: tuple[int, str] | None = None
    chat: deque[str] = field(factory=lambda: deque(maxlen=CHAT_KEPT))
    chat_count: int = 0
    spoke_at: deque[float] = field(factory=lambda: deque(maxlen=_CHAT_BURST))
    has_come: bool = False


@define(eq=False)
class Connection:
    """One connection to a seat."""

    name: str
    client: LocalClient
    told: int  # how much of the journal it has been sent
    heard: int = 0
    sent: tuple[View, int] | None = None
    welcome: tuple[int, str] = (0, "")  # what was missed, which is shown for as long as that decision stands
    held: LineRequest | None = None  # an order that waits for a hidden fighter's turn to end
    farewell: str = ""


class Room:
    def __init__(self, table: Table, seating: Seating, clock: Callable[[], float] = time.monotonic) -> None:
        table.skips_moot = True
        self.table, self.seating, self.clock = table, seating, clock
        self.connections: list[Connection] = []
        self.adjourned = False
        self.changes = 0  # goes up when anyone's view may have changed; never sent
        self._presences: dict[str, Presence] = {}
        self._views: dict[Seat, View] = {}
        table.listeners.append(self._entry_added)

    def _entry_added(self, n: int) -> None:
        self._views.clear()
        self.changes += 1

    # Coming and going

    def presence(self, name: str) -> Presence:
        return self._presences.setdefault(name, Presence(self.seating.runs * _DECISIONS_PER_RUN))

    def seat_of(self, name: str) -> Seat:
        return self.seating.members[name].seat(self.table.scene.fight)

    def _guest_seat(self, name: str) -> Seat | None:
        return next((self.seat_of(one.name) for one in self.seating.guests if fold(one.name) == fold(name)), None)

    def client_of(self, connection: Connection) -> LocalClient:
        connection.client.seat = self.seat_of(connection.name)
        return connection.client

    @property
    def present(self) -> tuple[str, ...]:
        here = {connection.name for connection in self.connections}
        return tuple(name for name in self.seating.members if name in here)

    def enter(self, member: Member) -> Connection:
        """A dead SSH link can linger for hours, so the newest connection always gets in."""
        others = [connection for connection in self.connections if connection.name == member.name]
        if len(others) >= LINKS_PER_SEAT:
            self.put_out(others[0], f"This seat was opened in more than {LINKS_PER_SEAT} places at once.")
        connection = Connection(
            member.name, LocalClient(self.table, self.seat_of(member.name), self._guest_seat), member.seen
        )
        self.presence(member.name).has_come = True
        self.connections.append(connection)
        self.changes += 1
        return connection

    def heed(self, connection: Connection) -> None:
        """Note that the person has been looking. Being sent something is no proof, for the link may be dead."""
        self.seating.mark_seen(connection.name, max(connection.told, 1))

    def leave(self, connection: Connection) -> None:
        if connection in self.connections:
            self.connections.remove(connection)
            self.changes += 1

    def put_out(self, connection: Connection, reason: str) -> None:
        connection.farewell = reason
        self.leave(connection)

    def revoke(self, member: Member) -> None:
        self.seating.revoke(member)
        self._presences.pop(member.name, None)
        for connection in [one for one in self.connections if one.name == member.name]:
            self.put_out(connection, "The game master has revoked your seat.")

    # Chat

    def tell(self, speaker: str, text: str, names: list[str]) -> None:
        spoke_at, now = self.presence(speaker).spoke_at, self.clock()
        if speaker != GAME_MASTER and len(spoke_at) == _CHAT_BURST and now - spoke_at[0] < _CHAT_SECONDS:
            raise Refusal(f"That is past the limit of {_CHAT_BURST} lines of chat in {_CHAT_SECONDS:.0f} seconds.")
        spoke_at.append(now)
        for presence in map(self.presence, dict.fromkeys(names)):
            presence.chat.append(text)
            presence.chat_count += 1
        self.changes += 1

    # What each is sent

    def _view(self, seat: Seat) -> View:
        if seat not in self._views:
            try:
                view = self.table.view(seat)
            except TierceError as error:  # its words may hold a secret
                view = View("", "", "", "Waiting for the GM", gm=seat.is_gm, notice=str(error) if seat.is_gm else "")
            self._views[seat] = view
        return self._views[seat]

    def decision(self, name: str) -> int:
        """The number of the decision that a seat faces. It is read off the seat's view, so no secret can move it."""
        view, presence = self._view(self.seat_of(name)), self.presence(name)
        if situation(view) != presence.situation:
            presence.situation, presence.decision = situation(view), presence.decision + 1
        return presence.decision

    def update(self, connection: Connection) -> Update | None:
        """What a connection is owed, or None if nothing has changed for it."""
        client, presence = self.client_of(connection), self.presence(connection.name)
        decision, news = self.decision(connection.name), self._news(connection, client.looking_as or client.seat)
        if connection.sent is None and news and self.seating.members[connection.name].seen:
            connection.welcome = decision, f"Since you last typed: {_gist(news)}"
        if connection.sent is None:
            self.heed(connection)
        view = self._view(client.looking_as or client.seat)
        if client.looking_as:
            view = changed(view, seat=f"{view.seat}'s view; type view to return")
        elif view.gm and any(self._waits_for(name) for name in self.present if name != GAME_MASTER):
            view = changed(view, awaited=False)  # so that her bell rings when the table comes back to her
        elif view.gm and (early := next((one.name for one in self.connections if one.held), "")):
            view = changed(view, notice=f"{early} cannot see this turn, and has given an order that waits for it.")
        notice = connection.welcome[1] if connection.welcome[0] == decision else view.notice
        view = changed(view, notice=notice, present=self.present, chat=tuple(presence.chat))
        unheard, connection.heard = presence.chat_count - connection.heard, presence.chat_count
        if (view, decision) == connection.sent and not news and not unheard:
            return None
        connection.sent = view, decision
        return Update(view, decision, news, view.chat[-unheard:] if unheard else ())

    def log(self, connection: Connection, paragraphs: int) -> tuple[Paragraph, ...]:
        client, journal = self.client_of(connection), self.table.journal
        viewer = (client.looking_as or client.seat).viewer(self.table.scene.fight)
        return tuple(log_up_to(viewer, journal, journal.head, min(max(paragraphs, 1), MOST_PARAGRAPHS)))

    def _waits_for(self, name: str) -> bool:
        seat, pending = self.seat_of(name), self.table.journal.fight.pending
        if pending and pending.question:
            return seat.runs(pending.question.who) and not pending.question.gm
        return seat.runs(self.table.scene.clock.up)

    def only_seems_awaited(self, name: str) -> bool:
        """During a hidden fighter's turn, the next seat in sight is shown as up."""
        return self._view(self.seat_of(name)).awaited and not self._waits_for(name)

    def _news(self, connection: Connection, seat: Seat) -> tuple[Paragraph, ...]:
        journal, viewer = self.table.journal, seat.viewer(self.table.scene.fight)
        since, connection.told = connection.told, len(journal.places)
        try:
            if not since:
                return self._view(seat).log
            news: list[Paragraph] = []
            for place in reversed(journal.places[since:]):
                number = 0 if place.kind in ("undo", "redo") else journal.first_of_step(place.n)
                news[:0] = paragraphs_in(viewer, journal.entry(place.n).lines, number)
                if len(news) >= _NEWS_KEPT:
                    break
        except TierceError:
            return ()
        return tuple(news[-_NEWS_KEPT:])


def _gist(news: tuple[Paragraph, ...]) -> str:
    steps = sum(bool(paragraph.when) for paragraph in news)
    if steps <= 1:
        return " ".join(paragraph.text for paragraph in news)
    return f"{steps} steps, which are in the log. The first: {news[0].text}"
