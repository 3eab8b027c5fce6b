"""Frozen records: declaring their keys, copying them, and writing them as plain data."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

import attrs

T = TypeVar("T")

_blank, _assign = object.__new__, object.__setattr__


class Key(NamedTuple):
    """What a record says about one of its keys, beyond the type."""

    help: str = ""
    low: float | None = None
    high: float | None = None
    aliases: tuple[str, ...] = ()
    tidy: Callable[[Any], Any] | None = None

    def nearest(self, number: float) -> float:
        """The nearest number that the key allows."""
        number = number if self.low is None else max(number, self.low)
        return number if self.high is None else min(number, self.high)


def key(
    default: Any = attrs.NOTHING,
    help: str = "",
    *,
    low: float | None = None,
    high: float | None = None,
    aliases: tuple[str, ...] = (),
    tidy: Callable[[Any], Any] | None = None,
) -> Any:
    """Declare a key of a sheet, a status or the options.

    `low` and `high` bound its numbers. `aliases` are other spellings. `tidy` gets the value as the user wrote it,
    before it is read, and may raise `ValueError` with the cause.
    """
    return attrs.field(default=default, metadata={Key: Key(help, low, high, aliases, tidy)})


def about(field: "attrs.Attribute[Any]") -> Key:
    found: Key = field.metadata.get(Key, Key())
    return found


def changed(record: T, /, **values: Any) -> T:
    """A copy of a frozen record with other values. Much quicker for a class declared with `slots=False`."""
    kind: Any = type(record)
    old = getattr(record, "__dict__", None)
    # With slots, a cached property, or a field that it does not have, the sizes differ.
    if not old or not len(old) == len(new := old | values) == len(getattr(kind, "__attrs_attrs__", old)):
        return attrs.evolve(record, **values) if attrs.has(kind) else kind(**vars(record) | values)  # type: ignore[misc]
    copy: T = _blank(kind)
    _assign(copy, "__dict__", new)
    return copy


def per_class(function: Callable[[type], T]) -> Callable[[type], T]:
    """`functools.cache` for a function of a class, which mypy does not take to be hashable."""
    return cache(function)


@per_class
def defaults(kind: type) -> dict[str, Any]:
    """Each field's default value, or `attrs.NOTHING`."""
    return {
        field.name: field.default.factory() if hasattr(field.default, "factory") else field.default
        for field in attrs.fields(kind)
    }


def is_record(value: object) -> bool:
    """Whether a value is written as a table. A class with `parse` is written as its text instead."""
    return attrs.has(type(value)) and not hasattr(value, "parse")


def to_data(value: Any) -> Any:
    """Plain tables, lists, text and numbers, fit for TOML or JSON. Defaults are left out."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return [to_data(item) for item in value]
    if isinstance(value, Mapping):
        return {name: to_data(item) for name, item in value.items()}
    if not is_record(value):
        return str(value)
    kind: type = type(value)
    return {
        name: to_data(item) for name, default in defaults(kind).items() if (item := getattr(value, name)) != default
    }
