"""The blocks of a save: the header and the entries, each closed by a checksum."""

import re
import zlib
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from tierce_engine.data.changes import Change
from tierce_engine.data.decoding import from_data
from tierce_engine.data.records import changed, record, to_data
from tierce_engine.model.log import Line
from tierce_engine.model.state import Command
from tierce_engine.turns.inputs import Input
from tierce_saves.save.versions import Version
from tierce_saves.toml.reading import parse_toml
from tierce_saves.toml.writing import key_text, keys_text

TITLE_LINE = b"# Tierce save"

Kind = Literal["command", "answer", "undo", "redo"]

_FIRST_VERSION = Version()
_END = re.compile(rb"\n# end ([0-9a-f]{8})[ \t\r]*+(?:\n|\Z)")
_START = re.compile(rb"^\[\[entry\]\]", re.MULTILINE)
_CHANGES = re.compile(rb"\n(?:unset = |\[entry\.set\]\n)")
_LINES = re.compile(rb"\n(lines = .*+(?:\n[ \]].*+)*+)")
_PLACE = re.compile(
    rb'\[\[entry\]\]\nn = (\d{1,9})\nparent = (\d{1,9})\nkind = "(command|answer|undo|redo)"\n'
    rb"round = (\d{1,9})\nturn = (\d{1,9})\n(whole = true\n)?(held = true\n)?"
    rb"(?:version = \[(\d{1,9}), (\d{1,9})\]\n)?"
)


class Place(NamedTuple):
    """Where an entry stands in the history. It is read without parsing the entry."""

    n: int
    parent: int  # for an undo or a redo, the entry that becomes the head
    kind: Kind
    round: int
    turn: int
    whole: bool = False  # its changes start from the opening state, not from its parent's
    held: bool = False  # the head stays put: more entries of the same correction follow
    version: Version = _FIRST_VERSION  # a save that is played on in a later Tierce holds entries of both versions


@record
class Entry:
    """One command line, with all that it caused."""

    typed: str = ""
    command: Command | None = None
    replaces: int | None = None  # the head before the correction that this entry completes
    inputs: tuple[Input, ...] = ()
    lines: tuple[Line, ...] = ()
    changes: tuple[Change, ...] = ()


def seal(body: bytes) -> bytes:
    return body + b"# end %08x\n" % zlib.crc32(body)


def unsealed(block: bytes) -> bytes:
    return block[: block.rindex(b"# end ")].lstrip()


def header_block(header: Mapping[str, Any]) -> bytes:
    top, opening = dict(header), dict(header["opening"])
    del top["opening"]
    fighters = opening.pop("fighters", {})
    parts = [
        f"{TITLE_LINE.decode()}. It only grows; an edit by hand breaks its checksums.\n{keys_text(top)}",
        f"[opening]\n{keys_text(opening)}",
        *(f"[opening.fighters.{key_text(who)}]\n{keys_text(keys)}" for who, keys in fighters.items()),
    ]
    return seal("\n".join(parts).encode(errors="replace"))


def _pointer(path: tuple[str, ...]) -> str:
    return "/".join(part.replace("~", "~0").replace("/", "~1") for part in path)


def _path(pointer: str) -> tuple[str, ...]:
    return tuple(part.replace("~1", "/").replace("~0", "~") for part in pointer.split("/"))


def entry_block(place: Place, entry: Entry) -> bytes:
    usual = Place._field_defaults
    data = {name: value for name, value in place._asdict().items() if value != usual.get(name)} | to_data(entry)
    data.pop("changes", None)
    if unset := [_pointer(change.path) for change in entry.changes if change.value is None]:
        data["unset"] = unset
    text = f"[[entry]]\n{keys_text(data)}"
    if values := {_pointer(change.path): change.value for change in entry.changes if change.value is not None}:
        text += f"[entry.set]\n{keys_text(values)}"
    return b"\n" + seal(text.encode(errors="replace"))


def read_place(block: bytes) -> Place | None:
    found = _PLACE.match(block)
    if not found:
        return None
    kind: Any = found[3].decode()
    n, parent, round, turn = int(found[1]), int(found[2]), int(found[4]), int(found[5])
    version = Version(int(found[8]), int(found[9])) if found[8] else _FIRST_VERSION
    return Place(n, parent, kind, round, turn, bool(found[6]), bool(found[7]), version)


def read_entry(block: bytes) -> Entry:
    data = parse_toml(block.decode())["entry"][0]
    fields = {word: value for word, value in data.items() if word not in (*Place._fields, "set", "unset")}
    return changed(from_data(Entry, fields, trusted=True), changes=_changes(data))


def _changes(data: Mapping[str, Any]) -> tuple[Change, ...]:
    unset = (Change(_path(pointer)) for pointer in data.get("unset", ()))
    return (*unset, *(Change(_path(pointer), value) for pointer, value in data.get("set", {}).items()))


# Each key starts a line and no text holds a line end, so a part of an entry can be cut out and parsed alone.


def read_changes(block: bytes) -> tuple[Change, ...]:
    """Only what leads to an entry's state."""
    found = _CHANGES.search(block)
    return _changes(parse_toml(f"[entry]{block[found.start() :].decode()}")["entry"]) if found else ()


def read_text_lines(block: bytes) -> tuple[Line, ...]:
    """Only an entry's lines, less those that are bare facts."""
    found = _LINES.search(block)
    if not found:
        return ()
    first, *rest = found[1].decode().split("\n")
    worded = [line for line in rest if "text = " in line or "when = " in line or line == "]"]
    lines: Any = tuple[Line, ...]
    return tuple(from_data(lines, parse_toml("\n".join([first, *worded]))["lines"], trusted=True))


class Blocks(NamedTuple):
    """A save cut into its good blocks. What follows `end` is a torn last entry, or with `damaged` something worse."""

    good: list[bytes]
    end: int
    damaged: bool


def _whole_block(data: bytes, start: int) -> tuple[bytes, int] | None:
    mark = _END.search(data, start)
    if not mark:
        return None
    body = data[start : mark.start() + 1].replace(b"\r", b"")  # a save may have passed through Windows or git
    body = body.removeprefix(b"\xef\xbb\xbf").lstrip()
    return (body, mark.end()) if zlib.crc32(body) == int(mark[1], 16) else None


def split_blocks(data: bytes) -> Blocks:
    good, end = [], 0
    while found := _whole_block(data, end):
        good.append(found[0])
        end = found[1]
    return Blocks(good, end, _more_than_one_entry(data[end:]))


def _more_than_one_entry(rest: bytes) -> bool:
    """A crash can tear only the last entry, so any sign of a second one after the break means damage."""
    start, mark = _START.search(rest), _END.search(rest)
    if mark and rest[mark.end() :].strip(b"\0 \t\r\n"):
        return True
    return bool(start and (rest[: start.start()].strip() or _START.search(rest, start.end())))
