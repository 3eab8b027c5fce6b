"""The command line: one row of text, with history."""

from textual import events
from textual.widgets import Input
from tierce_engine.words import plain

from tierce_engine import limits

_EDITS = {
    "left": "cursor_left",
    "right": "cursor_right",
    "ctrl+left": "cursor_left_word",
    "ctrl+right": "cursor_right_word",
    "home": "home",
    "ctrl+a": "home",
    "end": "end",
    "ctrl+e": "end",
    "backspace": "delete_left",
    "delete": "delete_right",
    "ctrl+d": "delete_right",
    "ctrl+w": "delete_left_word",
    "ctrl+u": "delete_left_all",
    "ctrl+k": "delete_right_all",
}


class CommandLine(Input):
    def __init__(self) -> None:
        super().__init__(compact=True, select_on_focus=False, max_length=limits.COMMAND_CHARACTERS)
        self.cursor_blink = False  # a blinking cursor is traffic for ever on an idle link
        self.history: list[str] = []
        self.recalled: int | None = None
        self._unsent = ""

    @property
    def content_width(self) -> int:
        """Constant while the text fits, or else every key would lay the whole screen out again."""
        return max(super().content_width, self.size.width)

    def put(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    def keep(self, line: str) -> None:
        if line.strip() and self.history[-1:] != [line]:
            self.history.append(line)
        self.recalled = None

    def recall(self, step: int) -> bool:
        """Move through the history. False means that there is nothing newer."""
        if self.recalled is None:
            if step > 0 or not self.history:
                return False
            self.recalled, self._unsent = len(self.history), self.value
        self.recalled = max(0, self.recalled + step)
        if self.recalled >= len(self.history):
            self.recalled = None
        self.put(self._unsent if self.recalled is None else self.history[self.recalled])
        return True

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        self.insert_text_at_cursor(plain(event.text))

    def edit(self, key: str, character: str | None) -> None:
        """Apply a key at once. Left to the widget's own queue, it could arrive after the Enter that followed it."""
        if character:
            self.recalled = None
            self.replace(character, *self.selection)
        elif action := _EDITS.get(key):
            getattr(self, f"action_{action}")()
