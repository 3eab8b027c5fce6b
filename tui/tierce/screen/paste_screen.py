"""Pasting a stat block. What was understood then opens as a sheet, to accept or correct."""

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import TextArea
from tierce_engine.errors import TierceError
from tierce_engine.words import plain
from tierce_table.drafts import Desk

from tierce.screen.fight_screen import FightScreen
from tierce.screen.pane import Strap
from tierce.screen.sheet_screen import SheetScreen
from tierce.screen.spans import Span


class BlockArea(TextArea):
    async def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        self.insert("\n".join(map(plain, event.text.splitlines())))


class PasteScreen(Screen[None]):
    def __init__(self, fight: FightScreen, desk: Desk) -> None:
        super().__init__()
        self.fight, self.desk = fight, desk
        self.area, self.problem, self.hints = BlockArea(placeholder="Paste a stat block here"), Strap(), Strap()
        self.area.cursor_blink = False

    def compose(self) -> ComposeResult:
        yield from (self.area, self.problem, self.hints)

    def on_mount(self) -> None:
        buttons = [Span(" Tab read it ", "chosen", self.read), Span("  "), Span("Esc cancel ", "chip", self.cancel)]
        self.hints.show([Span(" You will see what was understood before it is added.", "dim")], buttons)

    def take_key(self, event: events.Key) -> bool:
        if event.key in ("tab", "escape"):
            self.area.call_later(self.read if event.key == "tab" else self.cancel)  # after the keys typed before it
        return event.key in ("tab", "escape")

    def cancel(self) -> None:
        if self.is_active:
            self.dismiss()

    def read(self) -> None:
        if not self.is_active:
            return
        try:
            self.app.switch_screen(SheetScreen(self.fight, self.desk.read_block(self.area.text)))
        except TierceError as error:
            self.problem.show([Span(f" ✗ {plain(str(error))}", "bad")])
