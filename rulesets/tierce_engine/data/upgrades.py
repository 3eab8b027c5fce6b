"""Upgrades: how the raw data of an older save becomes that of the next version."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

Raw: TypeAlias = dict[str, Any]


def _as_it_is(data: Raw) -> Raw:
    return data


class Upgrade(NamedTuple):
    """One step between two versions of a ruleset's saves.

    Each function gets one whole record as plain data, where a value at its old default may be left out, and returns
    it in the new form. It may change the table that it is given. A `command` has `action`, `actor` and `values`.
    """

    sheet: Callable[[Raw], Raw] = _as_it_is
    status: Callable[[Raw], Raw] = _as_it_is
    options: Callable[[Raw], Raw] = _as_it_is
    memory: Callable[[Raw], Raw] = _as_it_is
    modifier: Callable[[Raw], Raw] = _as_it_is
    effect: Callable[[Raw], Raw] = _as_it_is
    command: Callable[[Raw], Raw] = _as_it_is
    fight: Callable[[Raw], Raw] = _as_it_is  # the whole state, after the parts above; for the engine's own fields
