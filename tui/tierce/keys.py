"""The keys. Each one only types a command, and any command can be given a key."""

from collections.abc import Mapping

from textual.keys import Keys

from tierce_engine.data.text import plain

DEFAULT_KEYS = {
    "help": "f1",
    "advise": "f2",
    "sheet": "f3",
    "cover": "f4",
    "commands": "ctrl+p",
    "undo": "ctrl+z",
    "redo": "ctrl+y",
    "pass": "ctrl+n",
    "quit": "ctrl+q",
    "scroll log up": "pageup",
    "scroll log down": "pagedown",
    "scroll encounter up": "shift+up",
    "scroll encounter down": "shift+down",
    "scroll modifiers up": "ctrl+up",
    "scroll modifiers down": "ctrl+down",
}
MAP_KEYS = {
    "map": "f5",
    "cursor": "f6",
    "zoom": "f7",
    "brush": "f8",
    **{f"scroll map {way}": f"alt+{way}" for way in ("up", "down", "left", "right")},
}
"""These do nothing in a fight with no map."""

_RESERVED = ("enter", "escape", "tab", "up", "down", "left", "right", "backspace", "space")


class KeyMap:
    def __init__(self, own: Mapping[str, str]) -> None:
        known = {key.value for key in Keys} - set(_RESERVED)
        self.by_command, self.problems = DEFAULT_KEYS | MAP_KEYS, []
        for command, written in own.items():
            key = written.lower().replace(" ", "").replace("^", "ctrl+").replace("-", "+")
            if key in known or not key or (key.startswith("alt+") and key[4:]):
                self.by_command = {other: old for other, old in self.by_command.items() if old != key} | {command: key}
            else:
                problem = f"'{plain(written)}' is not a free key. Try f5 or ctrl+g."
                self.problems.append(f"Settings: keys.{command}: {problem}")
        self._by_key = {key: command for command, key in self.by_command.items() if key}

    def command(self, key: str, *, on_map: bool = False) -> str:
        command = self._by_key.get(key, "")
        return command if on_map or command not in MAP_KEYS else ""

    def label(self, command: str) -> str:
        """A command's key as the hints show it."""
        key = self.by_command.get(command, "")
        return f"^{key[5:].upper()}" if key.startswith("ctrl+") and len(key) == 6 else key.title()
