"""What each seat has heard. It is kept in the table's private folder, so it outlasts a fight and a restart."""

import json
from collections import defaultdict, deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tierce_engine.data.text import plain
from tierce_table.hosting.folders import replace_file
from tierce_table.hosting.wire import TableError

CHAT_KEPT = 50


class Chat:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.lines: defaultdict[str, deque[str]] = defaultdict(lambda: deque(maxlen=CHAT_KEPT))
        self.counts: defaultdict[str, int] = defaultdict(int)  # of lines heard while this host runs
        with suppress(OSError, ValueError, TypeError, AttributeError, RecursionError):  # a table opens without it
            for name, lines in json.loads(path.read_bytes()).items():
                self.lines[name].extend(map(plain, lines))

    def add(self, text: str, names: Iterable[str]) -> None:
        for name in dict.fromkeys(names):
            self.lines[name].append(text)
            self.counts[name] += 1
        self._store()

    def forget(self, name: str) -> None:
        self.lines.pop(name, None)
        self._store()

    def _store(self) -> None:
        with suppress(TableError):  # a full disk must not stop the talk
            replace_file(self.path, json.dumps({name: list(lines) for name, lines in self.lines.items()}).encode())
