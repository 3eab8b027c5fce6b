"""A seat at a table in this process."""

from collections.abc import Callable

from tierce_engine.data.errors import Refusal
from tierce_engine.data.records import changed
from tierce_table.seats import GM, Seat, seat_named
from tierce_table.table import Table
from tierce_table.views.fight import PARAGRAPHS
from tierce_table.views.messages import Preview, Reply, View
from tierce_table.views.previews import build_preview


class LocalClient:
    """The in-process `Client`. With `view NAME`, the game master looks through a player's eyes."""

    def __init__(self, table: Table, seat: Seat = GM) -> None:
        self.table, self.seat = table, seat
        self.eyes: Seat | None = None

    def view(self, paragraphs: int = PARAGRAPHS) -> View:
        view = self.table.view(self.eyes or self.seat, paragraphs)
        return changed(view, seat=f"{view.seat}'s view; type view to return") if self.eyes else view

    def send(self, line: str) -> Reply:
        word, _, name = line.partition("#")[0].strip().partition(" ")
        if word.lower() != "view" or not self.seat.is_gm:
            return self.table.send(self.seat, line)
        try:
            eyes = seat_named(self.table.scene.fight, name) if name else GM
        except Refusal as error:
            return Reply(refusal=str(error))
        self.eyes = None if eyes.is_gm else eyes
        return Reply()

    def preview(self, line: str) -> Preview:
        seat = self.eyes or self.seat
        if self.eyes and "view".startswith(line.split(" ")[0].lower()):
            return Preview()
        return build_preview(self.table.scene, seat, line, self.table.request_for(seat))

    def watch(self, changed: Callable[[], None]) -> None:
        """Nobody else sits at a table that is not hosted."""

    def close(self) -> None:
        self.table.journal.close()
