"""A save on disk: one writer at a time, and every append either whole and flushed or not there at all."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path

from tierce_engine import limits
from tierce_saves.files import FileError, cause_of, create


class SaveFile:
    def __init__(self, path: Path, descriptor: int) -> None:
        self.path, self._descriptor = path.absolute(), descriptor
        self.size = 0  # the end of the last good block
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(descriptor)
            raise FileError(f"{path}: is open in another Tierce. Close that one first, or replay this.") from None
        except OSError:
            pass  # some network file systems have no locks, and a fight without one is better than none

    @classmethod
    def create(cls, path: Path, data: bytes) -> "SaveFile":
        file = cls(path, create(path))
        try:
            file.append(data)
        except FileError:
            file.discard()
            raise
        with suppress(OSError):  # the name must reach the disk too, where folders can be flushed
            folder = os.open(file.path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
        return file

    @classmethod
    def open(cls, path: Path) -> "SaveFile":
        try:
            return cls(path, os.open(path, os.O_RDWR))
        except OSError as error:
            raise FileError(f"{path}: cannot be opened for playing: {cause_of(error)}.") from None

    def append(self, data: bytes) -> None:
        if self.size + len(data) > limits.SAVE_BYTES:
            raise FileError(f"{self.path}: has reached the limit of {limits.SAVE_BYTES // 1_000_000} MB for a save.")
        try:
            self._follow_name()
            self._write(self._descriptor, self.size, data)
        except OSError as error:
            with suppress(OSError):
                os.ftruncate(self._descriptor, self.size)
            raise FileError(
                f"{self.path}: cannot be written ({cause_of(error)}), so that step was not taken. "
                "Put that right, then type it again."
            ) from None
        self.size += len(data)

    @staticmethod
    def _write(descriptor: int, offset: int, data: bytes) -> None:
        if os.fstat(descriptor).st_size > offset:  # the remains of a failed append
            os.ftruncate(descriptor, offset)
        done = 0
        while done < len(data):
            done += os.pwrite(descriptor, data[done:], offset + done)
        os.fsync(descriptor)

    def _follow_name(self) -> None:
        """A lock does not notice that its file was deleted or replaced. Go on under the name, if nothing is lost."""
        with suppress(FileNotFoundError):
            if os.path.samestat(self.path.stat(), os.fstat(self._descriptor)):
                return
        ours = os.pread(self._descriptor, self.size, 0)
        if not self.path.exists():
            other = SaveFile.create(self.path, ours)
        else:
            other = SaveFile.open(self.path)
            if os.pread(other._descriptor, self.size + 1, 0) != ours:
                other.close()
                raise FileError(
                    f"{self.path}: was replaced by a different file, so that step was not taken. "
                    "Move that file away, and the fight will be written there again."
                )
        os.close(self._descriptor)
        self._descriptor = other._descriptor

    def cut(self, size: int) -> None:
        self.size = size
        try:
            self._write(self._descriptor, size, b"")
        except OSError as error:
            raise FileError(f"{self.path}: cannot be written: {cause_of(error)}.") from None

    def discard(self) -> None:
        """Delete a save that this program has just made and never played in."""
        self.path.unlink(missing_ok=True)
        self.close()

    def close(self) -> None:
        if self._descriptor >= 0:
            os.close(self._descriptor)
            self._descriptor = -1
