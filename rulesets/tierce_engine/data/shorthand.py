"""Help for a ruleset's `expand`, which gets keys just as people typed them."""

from collections.abc import Mapping, Sequence
from typing import Any

from tierce_engine.data.decoding import fold_key


class Keys:
    """A copy of a table, whose keys are found in any spelling. `aliases` gives a key's other names."""

    def __init__(self, table: Mapping[str, Any], aliases: Mapping[str, Sequence[str]] | None = None) -> None:
        self.table, self._aliases = dict(table), aliases or {}

    def _spelt(self, name: str) -> str:
        wanted = [fold_key(word) for word in (name, *self._aliases.get(name, ()))]
        return next((word for word in self.table if fold_key(word) in wanted), name)

    def get(self, name: str) -> Any:
        return self.table.get(self._spelt(name))

    def take(self, name: str) -> Any:
        return self.table.pop(self._spelt(name), None)

    def put(self, name: str, value: Any) -> None:
        self.table[self._spelt(name)] = value

    def merged(self, more: Mapping[str, Any]) -> dict[str, Any]:
        """The table with these values laid over it."""
        return self.table | {self._spelt(name): value for name, value in more.items()}
