"""The one family of errors. Each message is written for the person at the table."""

from collections.abc import Iterable
from typing import NamedTuple

OUT_OF_MEMORY = "Tierce ran out of memory. Close other programs, and try again."
FAILED = "failed, and nothing has changed"


class TierceError(Exception):
    """Something that a person can put right. Front ends print it without a traceback."""


class Refusal(TierceError):
    """A command that cannot be carried out. The fight stays as it was."""


class RulesetError(TierceError):
    """A ruleset is missing, or its own code failed."""


class Fault(NamedTuple):
    """One thing wrong in a table of data, and the keys that lead to it."""

    path: tuple[str, ...]
    cause: str

    def __str__(self) -> str:
        return f"{'.'.join(self.path)}: {self.cause}" if self.path else self.cause


class BadData(Refusal):
    """All the faults of one table of data."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(faults)
        super().__init__("\n".join(map(str, self.faults)))
