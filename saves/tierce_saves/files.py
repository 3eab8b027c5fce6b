"""Reading files as people really save them, and writing new ones without harming old ones."""

import codecs
import os
import re
import stat
import tomllib
from pathlib import Path
from typing import Any

from tierce_engine import limits
from tierce_engine.errors import TierceError
from tierce_engine.words import plain

_STRINGS = re.compile(r'''#[^\n]*|"""(?:\\.|[^\\])*?"""|\'\'\'.*?\'\'\'|"(?:\\.|[^"\\\n])*"|'[^'\n]*\'''', re.DOTALL)
_LONG_KEY = re.compile(
    rf"^(?:[^.\n=,]*\.){{{limits.NESTING}}}|[{{,](?:[^.\n=,{{]*\.){{{limits.NESTING}}}", re.MULTILINE
)
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CURLY = re.compile(r"""(#[^\n]*|"(?:\\.|[^"\\\n])*"|'[^'\n]*')|[“„]([^"“”\n]*)[”“]|‘([^"‘\n]*)’|([–−])(?=\d)|(\xa0)""")


class FileError(TierceError):
    """A file that cannot be read or written. The message names it."""


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def read_bytes(path: Path, limit: int, what: str) -> bytes:
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            raise FileError(f"{path}: is a folder, not {what}.")
        too_big = path.stat().st_size > limit
        with path.open("rb") as file:
            data = b"" if too_big else file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = cause_of(error) if isinstance(error, OSError) else "not a usable file name"
        raise FileError(f"{plain(str(path))}: {cause}.") from None
    if too_big or len(data) > limit:
        raise FileError(f"{path}: is past the limit of {limit // 1_000_000} MB for {what}.")
    return data


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    encoding = next((name for bom, name in _BOMS if data.startswith(bom)), "")
    if not encoding and len(data) > 1 and (data[0] == 0) != (data[1] == 0):
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = data.decode(encoding or "cp1252", errors="replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def parse_toml(text: str) -> dict[str, Any]:
    """Parse TOML that may be hostile. Raises `ValueError` with the place and the cause."""
    bare, depth = _STRINGS.sub("", text), 0
    for bracket in re.findall(r"[\[\]{}]", bare):
        depth += 1 if bracket in "[{" else -1
        if depth > limits.NESTING:
            break
    if depth > limits.NESTING or _LONG_KEY.search(bare):
        raise ValueError(f"is nested past the limit of {limits.NESTING} levels")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(_explained(text, str(error))) from None
    except (ValueError, RecursionError):
        raise ValueError("holds a number that is too long, or tables that are nested too deeply") from None


def parse_written_toml(text: str) -> dict[str, Any]:
    """Parse TOML that a person wrote, perhaps in a word processor that curled the quotes and dashes."""
    try:
        return parse_toml(text)
    except ValueError:
        mended = _CURLY.sub(lambda m: m[1] or ("-" if m[4] else " " if m[5] else f'"{m[2] or m[3] or ""}"'), text)
        mended = re.sub(r"(?m)^([ \t]*)(\w[\w -]*\w)([ \t]*=)", r'\1"\2"\3', mended)
        mended = re.sub(r"(?m)(=[ \t]*)(True|False|TRUE|FALSE)\b(?=[ \t]*(#|$))", lambda m: m[0].lower(), mended)
        try:
            return parse_toml(mended)
        except ValueError:
            pass
        raise


def _explained(text: str, message: str) -> str:
    found = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", message)
    if not found:
        return f"is not valid TOML: {plain(message)}"
    line = plain(text.split("\n")[int(found[2]) - 1])[:80]
    advice = ""
    if found[1].startswith(("Invalid value", "Expected newline", "Unclosed")):
        advice = ' Text and dice go in double quotes, as in name = "Ana".'
    elif found[1].startswith("Expected '='"):
        advice = " Write key = value, with quotes around a key that has spaces or brackets."
    elif found[1].startswith("Cannot"):
        advice = " A key is given twice, or [[fighter]] lacks its double brackets."
    return f"line {found[2]}, column {found[3]}: {plain(found[1]).lower()} in `{line}`.{advice}"


def create(path: Path, mode: int = 0o600) -> int:
    """Open a file that must not exist yet."""
    try:
        return os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, mode)
    except FileExistsError:
        raise FileError(f"{path}: already exists, and Tierce will not overwrite it. Choose another name.") from None
    except OSError as error:
        raise FileError(f"{path}: cannot be created: {cause_of(error)}.") from None


def write_new(path: Path, data: bytes, mode: int = 0o600) -> None:
    """Write a whole new file, or none."""
    descriptor = create(path, mode)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(descriptor)
    except OSError as error:
        path.unlink(missing_ok=True)
        raise FileError(f"{path}: cannot be written: {cause_of(error)}.") from None


def unused(path: Path) -> Path:
    """`path`, or the first name like it that is free."""
    candidate, number = path, 1
    while os.path.lexists(candidate):
        number += 1
        candidate = path.with_stem(f"{path.stem}-{number}")
    return candidate
