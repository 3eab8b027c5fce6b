"""Reading files as people really save them, and writing new ones without harming old ones."""

import codecs
import os
import select
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from tierce_engine.data import limits
from tierce_engine.data.errors import TierceError
from tierce_engine.data.text import plain
from tierce_saves.toml.reading import parse_toml as parse_toml

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WIDE_BOMS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_LONGEST_LINE = 1_000_000  # bytes; a shorter line that is still too long is refused by its number
_PIPE_PATIENCE = 2.0  # seconds to wait for a writer to turn up


class FileError(TierceError):
    """A file that cannot be read or written. The message names it."""


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def read_bytes(path: Path, limit: int, what: str, *, pipes: bool = True) -> bytes:
    """A whole file. `pipes` allows one such as /dev/stdin, which only the command line should name."""
    name = plain(str(path)[:500])
    too_big = FileError(f"{name}: is past the limit of {limit // 1_000_000} MB for {what}.")
    try:
        about = path.stat()
        pipe = pipes and stat.S_ISFIFO(about.st_mode)
        if not (stat.S_ISREG(about.st_mode) or pipe or path.samefile(os.devnull)):
            raise FileError(f"{name}: is a {'folder' if path.is_dir() else 'device or pipe'}, not {what}.")
        if about.st_size > limit:
            raise too_big
        with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as file:
            ready = not pipe or bool(select.select([file], [], [], _PIPE_PATIENCE)[0])
            os.set_blocking(file.fileno(), True)
            data = file.read(limit + 1) if pipe or not about.st_size else file.read()
    except (OSError, ValueError) as error:
        cause = cause_of(error) if isinstance(error, OSError) else "not a usable file name"
        raise FileError(f"{name}: {cause}.") from None
    if len(data) > limit:
        raise too_big
    if not (ready or data):
        raise FileError(f"{name}: is a pipe that nothing writes to.")
    return data


def named_in_file(folder: Path, written: str) -> Path:
    """The file that an encounter means, even if it was written on Windows, where letter case does not count."""
    path = folder / os.path.expanduser(written.replace("\\", "/"))  # noqa: PTH111 (Path's raises for an unknown user)
    try:
        alike = [] if path.exists() else [one for one in path.parent.iterdir() if _alike(one.name, path.name)]
    except (OSError, ValueError):
        return path
    return alike[0] if len(alike) == 1 else path


def _alike(one: str, other: str) -> bool:
    return plain(one).casefold() == plain(other).casefold()


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    encoding = next((name for bom, name in _BOMS if data.startswith(bom)), "")
    if not encoding and len(data) > 1 and (data[0] == 0) != (data[1] == 0):
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding or "utf-8", errors="replace" if encoding else "strict")
    except UnicodeDecodeError:  # line by line, since two editors may have had a hand in it
        text = "".join(map(_decode_line, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))
    return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def lines_of(stream: BinaryIO) -> Iterator[str]:
    """A script's lines as they arrive, so that another program can hold a conversation."""
    line = stream.readline(_LONGEST_LINE)
    if line.strip(b"\0") and (b"\0" in line or line.startswith(_WIDE_BOMS) or b"\r" in line.rstrip()):
        data = line + stream.read(limits.ENCOUNTER_BYTES)  # UTF-16 or bare CRs cannot be cut into lines as bytes
        if stream.read(1):
            raise FileError(
                f"A script that is not UTF-8 is past its limit of {limits.ENCOUNTER_BYTES // 1_000_000} MB."
            )
        yield from decode(data).split("\n")
        return
    while line:
        if len(line) == _LONGEST_LINE:
            raise FileError(f"A line of the script is past the limit of {limits.COMMAND_CHARACTERS:,} characters.")
        yield decode(line)
        line = stream.readline(_LONGEST_LINE)


def create(path: Path, mode: int = 0o600) -> int:
    """Open a file that must not exist yet."""
    try:
        return os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, mode)
    except FileExistsError:
        raise FileError(f"{path}: already exists, and Tierce will not overwrite it. Choose another name.") from None
    except OSError as error:
        raise FileError(f"{path}: cannot be created: {cause_of(error)}.") from None


def write_new(path: Path, data: bytes | Iterable[bytes], mode: int = 0o600) -> None:
    """Write a whole new file, or none."""
    descriptor = create(path, mode)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(descriptor)
    except OSError as error:
        path.unlink(missing_ok=True)
        raise FileError(f"{path}: cannot be written: {cause_of(error)}.") from None
    except BaseException:  # the pieces may take a while to make, and be interrupted
        path.unlink(missing_ok=True)
        raise


def unused(path: Path) -> Path:
    """`path`, or the first name like it that is free."""
    candidate, number = path, 1
    while os.path.lexists(candidate):
        number += 1
        candidate = path.with_stem(f"{path.stem}-{number}")
    return candidate
