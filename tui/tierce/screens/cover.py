"""A blank screen, for when a player leans over."""

from textual.app import ComposeResult
from textual.widgets import Static

from tierce.screens.base import BaseScreen


class CoverScreen(BaseScreen[None]):
    def compose(self) -> ComposeResult:
        yield Static(" Covered. Press any key.", classes="hint")

    def take_key(self, key: str, character: str | None) -> bool:
        self.action_close()
        return True

    def on_click(self) -> None:
        self.action_close()
