"""Frozen records: declaring their keys, copying them, and writing them as plain data."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, NamedTuple, TypeVar, Union, dataclass_transform, get_args, get_origin, get_type_hints, overload

import attrs

T = TypeVar("T")

TAG = "@type"
"""The key that tells which member of a union a value is, where its shape alone would not."""
TAGGED_TEXT = "@text"
_blank, _assign = object.__new__, object.__setattr__


class Key(NamedTuple):
    """What a record says about one of its keys, beyond the type."""

    help: str = ""
    low: float | None = None
    high: float | None = None
    aliases: tuple[str, ...] = ()
    tidy: Callable[[Any], Any] | None = None
    unit: str = ""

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
    unit: str = "",
) -> Any:
    """Declare a key of a sheet, a status or the options.

    `low` and `high` bound its numbers. `aliases` are other spellings. `tidy` gets the value as the user wrote it,
    before it is read, and may raise `ValueError` with the cause. `unit`, such as m, lb or %, may follow a number.
    """
    return attrs.field(default=default, metadata={Key: Key(help, low, high, aliases, tidy, unit)})


def about(field: "attrs.Attribute[Any]") -> Key:
    found: Key = field.metadata.get(Key, Key())
    return found


@overload
def record(kind: type[T], /) -> type[T]: ...
@overload
def record(*, kw_only: bool) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(attrs.field,))
def record(kind: Any = None, /, *, kw_only: bool = False) -> Any:
    """Like `attrs.frozen`, but quick to copy with `changed`, and quick to define, which every start pays for.

    attrs compiles each class its own methods. Here comparing, hashing and showing are shared instead.
    """
    if kind is None:
        return partial(record, kw_only=kw_only)
    kind = attrs.frozen(kind, slots=False, kw_only=kw_only, eq=False, repr=False, match_args=False)
    names = [field.name for field in attrs.fields(kind)]
    values = attrgetter(*names) if names else lambda record: ()
    kind.__eq__ = lambda self, other: values(self) == values(other) if type(other) is type(self) else NotImplemented
    kind.__hash__ = lambda self: hash(values(self))
    kind.__repr__ = lambda self: f"{kind.__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"
    return kind


def changed(record: T, /, **values: Any) -> T:
    """A copy of a frozen record with other values. Much quicker for a class declared with `record`."""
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


@per_class
def field_types(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in attrs.fields(kind)}


def alternatives(kind: Any) -> tuple[Any, ...]:
    """The types in a union, without None."""
    if get_origin(kind) in (Union, UnionType):
        return tuple(option for option in get_args(kind) if option is not NoneType)
    return (kind,)


def takes_table(kind: Any) -> bool:
    origin = get_origin(kind) or kind
    return origin is Mapping or (isinstance(origin, type) and attrs.has(origin) and not hasattr(origin, "parse"))


def _look_alikes(kind: Any) -> Iterator[type]:
    """The classes within a type that share a union with another member which is written in the same shape."""
    options = [get_origin(option) or option for option in alternatives(kind)]
    tables = [option for option in options if takes_table(option)]
    texts = [option for option in options if option is str or hasattr(option, "parse")]
    for same_shape in (tables, texts):
        if len(same_shape) > 1:
            yield from (option for option in same_shape if option is not str)
    for inner in get_args(kind):
        yield from _look_alikes(inner)


@per_class
def tagged_classes(kind: type) -> dict[str, frozenset[type]]:
    """For each field of a record, the classes whose values need a `TAG` there."""
    return {name: frozenset(_look_alikes(declared)) for name, declared in field_types(kind).items()}


def to_data(value: Any, tagged: frozenset[type] = frozenset()) -> Any:
    """Plain tables, lists, text and numbers, fit for TOML or JSON. Defaults are left out."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return [to_data(item, tagged) for item in value]
    if isinstance(value, Mapping):
        table = {name: to_data(item, tagged) for name, item in value.items()}
        return {TAG: Mapping.__name__} | table if Mapping in tagged else table
    kind: type = type(value)
    if not is_record(value):
        return {TAG: kind.__name__, TAGGED_TEXT: str(value)} if kind in tagged else str(value)
    inner = tagged_classes(kind)
    table = {
        name: to_data(item, inner[name])
        for name, default in defaults(kind).items()
        if (item := getattr(value, name)) != default
    }
    return {TAG: kind.__name__} | table if kind in tagged else table


def field_data(record: Any, name: str) -> Any:
    """One field of a record as plain data."""
    kind: type = type(record)
    return to_data(getattr(record, name), tagged_classes(kind)[name])
