"""The keys. Each one only types a word, so every key has a word, and any word can be given a key."""

from collections.abc import Mapping

from tierce_engine.words import plain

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
_RESERVED = ("enter", "escape", "tab", "up", "down", "left", "right", "backspace", "space")


class Keys:
    def __init__(self, own: Mapping[str, str]) -> None:
        from textual.keys import Keys as Known

        known = {key.value for key in Known} - set(_RESERVED)
        self.by_word, self.problems = dict(DEFAULT_KEYS), []
        for word, written in own.items():
            key = written.lower().replace(" ", "").replace("^", "ctrl+").replace("-", "+")
            if key in known or not key or (key.startswith("alt+") and key[4:]):
                self.by_word = {other: old for other, old in self.by_word.items() if old != key} | {word: key}
            else:
                self.problems.append(f"Settings: keys.{word}: '{plain(written)}' is not a free key. Try f5 or ctrl+g.")
        self.words = {key: word for word, key in self.by_word.items() if key}

    def label(self, word: str) -> str:
        """A word's key as the hints show it."""
        key = self.by_word.get(word, "")
        return f"^{key[5:].upper()}" if key.startswith("ctrl+") and len(key) == 6 else key.title()
