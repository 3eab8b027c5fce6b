"""Parsing TOML within the limits, and mending what people usually get wrong in it."""

import re
import tomllib
from contextlib import suppress
from typing import Any

from tierce_engine import limits
from tierce_engine.words import plain, plain_dashes

_MOST_MENDED = 250_000  # characters; nobody types more, and a refusal must be quick
_MOST_VALUES = 400_000  # 800 for each of 500 fighters

# Every closing quote is optional, so that no scan is ever repeated and the time stays linear.
_STRING = "|".join(
    (
        r'"""(?:\\[\s\S]|[^\\"]++|"(?!""))*+(?:"{3,5})?',
        r"'''(?:[^']++|'(?!''))*+(?:'{3,5})?",
        r'"(?:\\.|[^"\\\n]++)*+"?',
        r"'[^'\n]*+'?",
    )
)
_NOT_STRUCTURE = re.compile(rf"#[^\n]*+|{_STRING}")
_LONG_KEY = re.compile(rf"(?:^|[{{,])(?:[^.\n=,{{]*+\.){{{limits.NESTING}}}", re.MULTILINE)
_CURLY = r"""[“„”][^“„”"\n]*+[“”"]|‘(?:[^‘’"\n]|’(?=\w))*+’"""
_HALF_CURLY = r'"[^“”"\n\\]*+”(?![^"\n]*+")'
_VALUE = re.compile(rf"""{_HALF_CURLY}|{_STRING}|{_CURLY}|[^\s,\[\]{{}}#"']++|[\s\S]""")
_KEY = re.compile(rf"""(?:(?<![\w’'])(?:{_STRING}|{_CURLY})|[^\n=,\[\]{{}}#"])*+""")
_KEY_PART = re.compile(rf"\s*+({_STRING}|{_CURLY}|[^.]*+)\s*+(?:\.|$)")
_GAP = re.compile(r"(?:[^\S\n]|[\ufeff\u200b])++")
_HEADER = re.compile(r"(\[\[?)([^\[\]\n]*+)(\]\]?)")
_FIGHTER = re.compile(r"^[^\S\n]*+\[\[?[^\S\n]*+fighters?[^\S\n]*+\]", re.IGNORECASE | re.MULTILINE)
_UNQUOTED = re.compile(r"\d++-|0\d++|\d*+½?d\d*+(?:[+-]\d++)?", re.IGNORECASE)
_WINDOWS_PATH = re.compile(r'"([^"\\\n]++(?:\\(?!u[0-9a-fA-F]{4})[^"\\\n]++)++)"')
_PATH_KEYS = ('"sheet"', '"include"')
# Valid TOML that may not say what was meant: a backslash in a path, or a second spelling of the fighters' header.
_SUSPECT = re.compile(r"\\|^[^\S\n]*+\[\[?+[^\S\n]*+(?!fighter[\].])(?i:fighter)", re.MULTILINE)


def parse_toml(text: str) -> dict[str, Any]:
    """Parse TOML of any shape. Raises `ValueError` with the place and the cause."""
    return _parsed(text, text, 0)


def _parsed(text: str, written: str, lines_before: int) -> dict[str, Any]:
    _check_depth(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(_explained(written, str(error), lines_before)) from None
    except (ValueError, RecursionError):
        raise ValueError("holds a number that is too long, or tables that are nested too deeply") from None


def _check_depth(text: str) -> None:
    """Refuse first what would cost `tomllib` its stack, or memory by the gigabyte."""
    bare, depth = _NOT_STRUCTURE.sub("", text), 0
    for bracket in re.finditer(r"[\[\]{}]", bare):
        depth = depth + 1 if bracket[0] in "[{" else max(0, depth - 1)
        if depth > limits.NESTING:
            break
    if depth > limits.NESTING or _LONG_KEY.search(bare):
        raise ValueError(f"is nested past the limit of {limits.NESTING} levels")


def parse_written_toml(text: str) -> dict[str, Any]:
    """Parse TOML that a person wrote, perhaps in a word processor."""
    if len(text) > _MOST_VALUES and sum(map(_NOT_STRUCTURE.sub("", text).count, ",=")) > _MOST_VALUES:
        raise ValueError(f"is past the limit of {_MOST_VALUES:,} keys and items")
    return _parsed_as_written(text, 0)


def _parsed_as_written(text: str, lines_before: int) -> dict[str, Any]:
    if len(text) > _MOST_MENDED:
        return _parsed(text, text, lines_before)
    if not _SUSPECT.search(text):
        with suppress(ValueError):
            return parse_toml(text)
    _check_depth(text)
    return _parsed(_Mender(text).mended(), text, lines_before)


def count_fighters(text: str) -> int:
    """How many `[[fighter]]` lines there are, found without parsing."""
    return len(_FIGHTER.findall(text))


def parse_by_fighter(text: str) -> list[dict[str, Any] | ValueError]:
    """What comes before the first `[[fighter]]` and then each fighter, parsed apart so that one slip hides no other."""
    starts = [0, *(found.start() for found in _FIGHTER.finditer(text))]
    parts: list[dict[str, Any] | ValueError] = []
    if len(text) > _MOST_MENDED:
        return parts
    lines_before = 0
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        try:
            parts.append(_parsed_as_written(text[start:end], lines_before))
        except ValueError as error:
            parts.append(error)
        lines_before += text.count("\n", start, end)
    return parts


class _Mender:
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


def _explained(text: str, message: str, lines_before: int) -> str:
    found = re.fullmatch(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", message, re.DOTALL)
    if not found:
        return f"is not valid TOML: {plain(message[:200])}"
    cause, lines = plain(found[1][:200]), text.rstrip().split("\n")
    number = min(int(found[2] or len(lines)), len(lines))
    advice = ""
    if cause.startswith(("Invalid value", "Expected newline")):
        advice = ' Text and dice go in double quotes, as in name = "Ana".'
    elif cause.startswith(("Unclosed", "Unterminated", "Illegal character '\\n'")):
        cause, advice = "something is not closed", " Look for a missing quote, comma or bracket, here or just above."
    elif cause.startswith(("Expected '='", "Invalid statement")):
        advice = " Write key = value, or begin a comment with #."
    elif cause.startswith(("Cannot", "Duplicate")):
        cause, advice = "a key is given twice", " Each fighter begins with [[fighter]], in double brackets."
    shown = plain(lines[number - 1][:400])[:80]
    return f"line {lines_before + number}: {cause[:1].lower()}{cause[1:]} in `{shown}`.{advice}"
