"""A blank screen, for when a player leans over."""

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from tierce.screen.pane import Strap
from tierce.screen.spans import Span


class CoverScreen(Screen[None]):
    def compose(self) -> ComposeResult:
        strap = Strap()
        strap.left = [Span(" Covered. Press any key.", "dim")]
        yield strap

    def take_key(self, event: events.Key) -> bool:
        self.on_click()
        return True

    def on_click(self) -> None:
        if self.is_active:
            self.dismiss()
