"""Opening, creating and recovering saves."""

import re
from pathlib import Path
from typing import Any

from tierce_engine import limits
from tierce_engine.errors import BadData, RulesetError
from tierce_engine.plugins import load_ruleset
from tierce_engine.reading import from_data
from tierce_engine.ruleset import AnyRuleset, state_types
from tierce_engine.state import Fight
from tierce_saves.entries import FORMAT, TITLE_LINE, read_place, split_blocks
from tierce_saves.files import FileError, decode, parse_toml, read_bytes, unused, write_new
from tierce_saves.journal import Journal
from tierce_saves.savefile import SaveFile


def is_save(path: Path) -> bool:
    """Whether a file looks like a save, even a damaged one."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            start = decode(file.read(1000))
    except (OSError, ValueError):
        return False
    return start.lstrip().startswith(TITLE_LINE.decode()) or "\n[opening" in start


def start_save(journal: Journal, path: Path) -> None:
    """Give a history a new file of its own."""
    journal.file, journal.name = SaveFile.create(path, journal.contents()), str(path)


def read_save(path: Path, rules: AnyRuleset | None = None) -> tuple[Journal, list[str]]:
    """A save's history, and notices about it. The file is neither locked nor changed."""
    journal, data, end = _load(path, rules)
    torn = f"{path}: its last entry was cut short, and is left out."
    return journal, [torn] if data[end:].strip() else []


def open_save(path: Path, rules: AnyRuleset | None = None) -> tuple[Journal, list[str]]:
    """A save's history, ready to be played on. A torn last entry is moved to a file beside it."""
    file, notices = SaveFile.open(path), []
    try:
        journal, data, end = _load(path, rules)
        if data[end:].strip():
            aside = unused(path.with_name(f"{path.name}.torn"))
            write_new(aside, data[end:])
            notices.append(f"{path}: its last entry was cut short, and is set aside in {aside.name}.")
        file.size = end
        if end < len(data):
            file.cut(end)
        if not data[:end].endswith(b"\n"):
            file.append(b"\n")
    except BaseException:
        file.close()
        raise
    journal.file = file
    return journal, notices


def recover_save(path: Path, copy: Path) -> int:
    """Copy the good part of a damaged save. Returns how many entries that is."""
    journal, data, end = _load(path, None, salvage=True)
    write_new(copy, data[:end])
    return len(journal.places) - 1


def _load(path: Path, rules: AnyRuleset | None, *, salvage: bool = False) -> tuple[Journal, bytes, int]:
    data = read_bytes(path, limits.SAVE_BYTES, "a save")
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        if not salvage:
            raise FileError(f"{path}: was saved again as UTF-16. `tierce recover {path}` makes a copy that opens.")
        data = decode(data).encode()
    version = re.search(rb"^format = (\d{1,9})\s", data[:1000], re.MULTILINE)
    if version and int(version[1]) > FORMAT:
        raise FileError(
            f"{path}: is in save format {int(version[1])}, which is newer than this Tierce. Upgrade Tierce."
        )
    blocks = split_blocks(data)
    if not blocks.good:
        raise FileError(f"{path}: is not a save, or its header is damaged. It has not been changed.")
    journal = _opening(path, blocks.good[0], rules)
    for n, block in enumerate(blocks.good[1:], 1):
        place = read_place(block)
        if place is None or place.n != n or place.parent >= n or journal.places[place.parent].kind in ("undo", "redo"):
            if salvage:
                return journal, (good := journal.contents()), len(good)
            raise _damaged(path, n, "is missing or out of place")
        journal.take(place, block)
    if blocks.damaged and not salvage:
        line = data.count(b"\n", 0, blocks.end) + 2
        raise _damaged(path, len(blocks.good), f"(from line {line}) is damaged")
    journal.state(journal.head)  # fail now, before the file is touched, if the ruleset cannot read it
    return journal, data, blocks.end


def _damaged(path: Path, n: int, how: str) -> FileError:
    advice = f"`tierce recover {path}` copies the {n - 1} entries before it."
    return FileError(f"{path}: entry {n} {how}. The file has not been changed; {advice}")


def _opening(path: Path, block: bytes, rules: AnyRuleset | None) -> Journal:
    try:
        header: dict[str, Any] = parse_toml(block.decode())
        rules = rules or load_ruleset(str(header["ruleset"]))
        opening: Any = from_data(Fight, header["opening"], state_types(rules), trusted=True)
        journal = Journal(rules, opening, str(header["seed"]), from_data(str, header.get("description", "")))
    except RulesetError as error:
        raise FileError(f"{path}: {error}") from None
    except (BadData, ValueError, KeyError) as error:
        raise FileError(f"{path}: its header cannot be read ({error}).") from None
    journal.name = str(path)
    return journal
