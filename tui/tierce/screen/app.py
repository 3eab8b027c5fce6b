"""The app: its look, its settings, and which screen is open."""

import gc
import traceback
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from rich.text import Text
from textual import events
from textual.app import App
from textual.binding import BindingType
from textual.screen import Screen
from textual.theme import Theme
from tierce_engine.records import changed
from tierce_engine.words import fold, pick

from tierce.screen.keys import Keys
from tierce.settings import Settings, load_settings, remember

THEMES = (
    Theme("dark", "#7fc1ff", foreground="#e4e6eb", background="#14161b", panel="#4a5160", dark=True),
    Theme("light", "#0550ae", foreground="#1c1f24", background="#fbfaf7", panel="#a9afba", dark=False),
)


class TierceApp(App[None], inherit_bindings=False):
    """`first` makes the opening screen. A `guest` app never touches a file of this machine."""

    TITLE = "Tierce"
    ENABLE_COMMAND_PALETTE = False  # its Screenshot command would write files on a shared host
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = []
    CSS = """
    Screen { overflow: hidden hidden; }
    Board > * { position: absolute; }
    EncounterPane, ModifierPane, LogPane, FormPane, PagePane, KeysPane {
        border: round $panel; border-title-color: $foreground; border-subtitle-color: $primary;
    }
    ModifierPane, LogPane, PagePane, KeysPane { padding: 0 1; }
    LogPane { border-subtitle-align: left; border-subtitle-style: bold; }
    FormPane { border: round $primary; }
    PagePane, KeysPane { height: 1fr; }
    Strap { height: 1; }
    CommandLine, CommandLine:focus { background: $background; background-tint: 0%; }
    """

    def __init__(
        self, first: Callable[["TierceApp"], Screen[Any]], notices: Sequence[str] = (), *, guest: bool = False
    ) -> None:
        super().__init__()
        self.first, self.guest = first, guest
        self.settings, problems = (Settings(), []) if guest else load_settings()
        self.keys = Keys(self.settings.keys)
        self.notices = [*notices, *problems, *self.keys.problems]
        self.farewell = ""
        self.animation_level = "none"
        for theme in THEMES:
            self.register_theme(theme)
        chosen = {fold(name): name for name in self.available_themes}.get(fold(self.settings.theme))
        if chosen is None:
            self.notices.append(f"Settings: there is no theme '{self.settings.theme}'. Type theme for a list.")
        self.theme = chosen or "dark"

    def get_default_screen(self) -> Screen[Any]:
        return self.first(self)

    def on_ready(self) -> None:
        if not self.is_headless:
            gc.freeze()  # so that no collection during play has to walk all that was imported
        gc.enable()

    def take_notices(self) -> list[str]:
        notices, self.notices = self.notices, []
        return notices

    def keep_setting(self, key: str, value: str) -> None:
        self.settings = changed(self.settings, **{key: value})
        if not self.guest:
            remember(key, value)

    def change_theme(self, name: str) -> None:
        self.theme = pick(name, {theme: theme for theme in self.available_themes}, "theme")
        self.keep_setting("theme", self.theme)

    async def on_event(self, event: events.Event) -> None:
        """Give each key to the screen before any widget, in the order typed, so that fast typing cannot overtake."""
        if isinstance(event, events.Key) and not event.is_forwarded:
            if event.key == "ctrl+j":  # how Enter arrives when it was typed before the first frame
                event = events.Key("enter", "\r")
            take_key = getattr(self.screen, "take_key", None)
            if take_key and take_key(event):
                return
            if self.keys.words.get(event.key) == "quit":
                self.exit()
                return
        await super().on_event(event)

    def _fatal_error(self) -> None:
        """Textual's own report prints local variables, which here are the fight's secrets."""
        details = "" if self.guest else "".join(traceback.format_exception(self._exception))
        self._exit_renderables.append(Text(f"{details}Tierce has failed. Every step up to this one is saved."))
        self._close_messages_no_wait()
