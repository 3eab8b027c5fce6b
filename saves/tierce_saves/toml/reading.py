"""Parsing TOML within the limits, and explaining what is wrong with it."""

import re
from contextlib import suppress
from typing import Any

import tomli

from tierce_engine.data import limits
from tierce_engine.data.text import plain

_MOST_MENDED = 250_000  # characters; nobody types more, and a refusal must be quick
_MOST_VALUES = 400_000  # 800 for each of 500 fighters

# Every closing quote is optional, so that no scan is ever repeated and the time stays linear.
STRING = "|".join(
    (
        r'"""(?:\\[\s\S]|[^\\"]++|"(?!""))*+(?:"{3,5})?',
        r"'''(?:[^']++|'(?!''))*+(?:'{3,5})?",
        r'"(?:\\.|[^"\\\n]++)*+"?',
        r"'[^'\n]*+'?",
    )
)
_NOT_STRUCTURE = re.compile(rf"#[^\n]*+|{STRING}")
_LONG_KEY = re.compile(rf"(?:^|[{{,])(?:[^.\n=,{{]*+\.){{{limits.NESTING}}}", re.MULTILINE)
_FIGHTER = re.compile(r"^[^\S\n]*+\[\[?[^\S\n]*+fighters?[^\S\n]*+\]", re.IGNORECASE | re.MULTILINE)
# Valid TOML that may not say what was meant: a backslash in a path, or a second spelling of the fighters' header.
_SUSPECT = re.compile(r"\\(?!\n)|^[^\S\n]*+\[\[?+[^\S\n]*+(?!fighter[\].])(?i:fighter)", re.MULTILINE)


def parse_toml(text: str) -> dict[str, Any]:
    """Parse TOML of any shape. Raises `ValueError` with the place and the cause."""
    return _parsed(text, text, 0)


def _parsed(text: str, written: str, lines_before: int) -> dict[str, Any]:
    _check_depth(text)
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise ValueError(_explained(written, str(error), lines_before)) from None
    except (ValueError, RecursionError):
        raise ValueError("holds a number that is too long, or tables that are nested too deeply") from None


def _check_depth(text: str) -> None:
    """Refuse first what would cost `tomli` its stack, or memory by the gigabyte."""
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
    from tierce_saves.toml.mending import Mender  # a clean file does not pay for its patterns

    return _parsed(Mender(text).mended(), text, lines_before)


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
