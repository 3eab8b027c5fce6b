"""Mending what people usually get wrong in TOML."""

import re

from tierce_engine.data.text import plain_dashes
from tierce_saves.toml.reading import STRING

_CURLY = r"""[“„”][^“„”"\n]*+[“”"]|‘(?:[^‘’"\n]|’(?=\w))*+’"""
_HALF_CURLY = r'"[^“”"\n\\]*+”(?![^"\n]*+")'
_BRACKETED = r'\([^()\n="\\]*+\)'  # the dots and commas in Guns (.45 Auto) are part of the name
_VALUE = re.compile(rf"""{_HALF_CURLY}|{STRING}|{_CURLY}|[^\s,\[\]{{}}#"']++|[\s\S]""")
_KEY = re.compile(rf"""(?:(?<![\w’'])(?:{STRING}|{_CURLY})|{_BRACKETED}|[^\n=,\[\]{{}}#"])*+""")
_KEY_PART = re.compile(rf"\s*+({STRING}|{_CURLY}|(?:{_BRACKETED}|[^.])*+)\s*+(?:\.|$)")
_GAP = re.compile(r"(?:[^\S\n]|[\ufeff\u200b])++")
_HEADER = re.compile(r"(\[\[?)([^\[\]\n]*+)(\]\]?)")
_UNQUOTED = re.compile(r"\d++-|0\d++|\d*+½?d\d*+(?:[+-]\d++)?|yes|no|on|off", re.IGNORECASE)
# A whole value that the reader of numbers understands, and TOML does not: 5,75 or 12 m or 50% or 5¾.
_NUMBER = re.compile(
    r"(?!0[xob])[+-]?(?:\d++,\d++|\d*+[¼½¾]|\d[\d.,]*+ ?(?:%|(?![de]\b)[a-z]++\.?))(?=[^\S\n]*+(?:#|\n|\Z))",
    re.IGNORECASE,
)
_WINDOWS_PATH = re.compile(r'"([^"\\\n]++(?:\\(?!u[0-9a-fA-F]{4})[^"\\\n]++)++)"')
_PATH_KEYS = ('"sheet"', '"include"')


class Mender:
    """One pass that rewrites the usual slips as TOML, keeping each key on the line where it was written.

    It gives up at the first thing that it does not understand, and leaves the rest for the parser to explain.
    """

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        self.key = ""  # the latest
        self.out: list[str] = []
        self.open: list[str] = []  # the brackets around this point
        self.owed = 0  # line ends taken out of a { … }, which TOML keeps to one line

    def mended(self) -> str:
        wants_key = True
        while self.at < len(self.text):
            char = self.text[self.at]
            if gap := _GAP.match(self.text, self.at):
                self.at = gap.end()
            elif char in "#\n" or self.text.startswith("```", self.at):  # a fence comes with text from a forum
                self._line_end()
                wants_key = wants_key or not self.open
            elif wants_key and not self.open and (header := _HEADER.match(self.text, self.at)):
                self._header(header)
            elif wants_key and char != "}":
                if not self._key():
                    break
                wants_key = False
            else:
                wants_key = self._value()
        return "".join(self.out) + "\n" * self.owed + self.text[self.at :]

    def _line_end(self) -> None:
        end = self.text.find("\n", self.at)
        self.at = len(self.text) if end < 0 else end + 1
        self.owed += 1
        if self.open[-1:] != ["{"]:
            self.out.append("\n" * self.owed)
            self.owed = 0

    def _header(self, header: re.Match[str]) -> None:
        parts = _key_parts(header[2].strip())
        if parts[0].lower() in ('"fighter"', '"fighters"'):
            parts[0] = "fighter"
        self.out.append(f"{header[1]}{'.'.join(parts)}{header[3]}")
        self.at = header.end()

    def _key(self) -> bool:
        key = _KEY.match(self.text, self.at)
        if not (key and key[0] and self.text.startswith("=", key.end())):
            return False
        self.key = ".".join(_key_parts(key[0].strip()))
        self.out.append(f"{self.key} = ")
        self.at = key.end() + 1
        return True

    def _value(self) -> bool:
        """Take one piece of a value. Returns whether a key comes next."""
        if not self.open and (number := _NUMBER.match(self.text, self.at)):
            self.out.append(f'"{number[0]}"')
            self.at = number.end()
            return False
        found = _VALUE.match(self.text, self.at)
        word = found[0] if found else self.text[self.at]
        self.at += len(word)
        if word in ("[", "{"):
            self.open.append(word)
        elif word in ("]", "}"):
            del self.open[-1:]
            if word == "}" and self.out[-1:] == [", "]:
                self.out.pop()
        elif self.key.lower() in _PATH_KEYS and _WINDOWS_PATH.fullmatch(word):
            word = word.replace("\\", "/")
        self.out.append(f"{_spelt(word)} ")
        return word in ("{", ",") and self.open[-1:] == ["{"]


def _key_parts(key: str) -> list[str]:
    parts = [found[1].strip() for found in _KEY_PART.finditer(key) if found[0]] or [""]
    return [part if part[:1] in "\"'" else _straight(part) if part[0] in "“„”‘" else f'"{part}"' for part in parts]


def _straight(quoted: str) -> str:
    return '"' + quoted[1:-1].replace("\\", "\\\\") + '"'


def _spelt(word: str) -> str:
    if len(word) > 1 and ((word[0] in '“„”"' and word[-1] in '“”"') or word[0] + word[-1] == "‘’"):
        return word if word[0] + word[-1] == '""' else _straight(word)
    if word[0] in "\"'":
        return word
    word = plain_dashes(word)
    if word.lower() in ("true", "false"):
        return word.lower()
    return f'"{word}"' if _UNQUOTED.fullmatch(word) else word
