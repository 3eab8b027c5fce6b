"""Actions and their forms. One declaration gives the screen's form, the typed command, completion and help."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import Any, ClassVar, Literal, NamedTuple, dataclass_transform

from attrs import frozen

from tierce_engine.data import limits
from tierce_engine.model.steps import Roll, Steps

FieldKind = Literal["target", "targets", "choice", "number", "flag", "text", "pairs"]
Sticky = Literal["never", "repeat", "always"]


class Choice(NamedTuple):
    """One value of a field. A barred one is refused with that reason, unless the game master forces it."""

    value: str
    help: str = ""
    barred: str = ""


Choices = Sequence[str | Choice] | Callable[[Any, Any], Iterable[str | Choice]]
"""The values, or a function of the scene and the order as far as it is filled in."""


class Field(NamedTuple):
    kind: FieldKind
    help: str
    default: Any = None
    choices: Choices | None = None
    positional: bool = False
    required: bool = False
    rare: bool = False
    sticky: Sticky = "never"
    low: int = -limits.NUMBER
    high: int = limits.NUMBER
    blank: Any = None  # what an order holds until the field is filled in


@dataclass_transform(kw_only_default=True, frozen_default=True)
class _Form:
    """Not an attrs class: a game has dozens of forms, and generating code for each slows every start."""

    _fields: ClassVar[Mapping[str, Field]] = {}
    _blanks: ClassVar[Mapping[str, Any]] = {"actor": ""}

    def __init_subclass__(cls) -> None:
        own = {name: field for name, field in vars(cls).items() if isinstance(field, Field)}
        cls._fields = {name: field for name, field in cls._fields.items() if name not in own} | own
        cls._blanks = {**cls._blanks, **{name: field.blank for name, field in own.items()}}

    def __init__(self, **values: Any) -> None:
        vars(self).update(self._blanks, **values)
        if len(vars(self)) > len(self._blanks):
            raise TypeError(f"{type(self).__name__} has no field {', '.join(values.keys() - self._blanks.keys())}")

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("An order cannot be altered. Make another with `changed`.")


class Order(_Form):
    """A filled-in form. Subclass it, with no decorator, and declare each field with a `…_field` function."""

    actor: str = ""


def _declare(blank: Any, field: Field) -> Any:
    return field._replace(blank=blank)


def target_field(
    help: str, choices: Choices | None = None, *, required: bool = True, positional: bool = True, rare: bool = False
) -> Any:
    """A fighter's id. `choices` gives the ids to suggest (the actor's foes, if None), but anyone may be named.

    Left out, a required target is the last one, or the only suggestion.
    """
    sticky: Sticky = "always" if required else "never"
    return _declare("", Field("target", help, None, choices, positional, required, rare, sticky))


def targets_field(help: str, *, required: bool = True, positional: bool = True, rare: bool = False) -> Any:
    """A tuple of fighters' ids, typed as names, groups, sides or `all`."""
    return _declare((), Field("targets", help, None, None, positional, required, rare))


def choice_field(
    help: str,
    choices: Choices,
    *,
    default: str | None = None,
    positional: bool = False,
    required: bool = False,
    rare: bool = False,
    sticky: Sticky = "never",
) -> Any:
    """One of a list. Left out, it is `default` (which may be empty), or with None the first that is not barred.

    A sticky field keeps the fighter's last value: always, or only when the target is left out too.
    """
    return _declare(default or "", Field("choice", help, default, choices, positional, required, rare, sticky))


def number_field(
    help: str,
    default: int | None = 0,
    *,
    low: int = 0,
    high: int = limits.NUMBER,
    positional: bool = False,
    required: bool = False,
    rare: bool = False,
) -> Any:
    return _declare(default, Field("number", help, default, None, positional, required, rare, "never", low, high))


def flag_field(help: str, *, rare: bool = False) -> Any:
    return _declare(False, Field("flag", help, False, rare=rare))


def text_field(help: str, *, positional: bool = True, required: bool = False, rare: bool = False) -> Any:
    """Free text. A positional one takes every word that no other field wants."""
    return _declare("", Field("text", help, "", None, positional, required, rare))


def pairs_field(help: str) -> Any:
    """Every `key=value` that names no other field."""
    return _declare(MappingProxyType({}), Field("pairs", help))


def fields_of(form: type[Order]) -> Mapping[str, Field]:
    return form._fields


class Odds(NamedTuple):
    """An exact chance, and optionally how it is spread over named results."""

    label: str
    chance: Fraction
    spread: tuple[tuple[str, Fraction], ...] = ()


class Plan(NamedTuple):
    """What an order would come to: the rolls that the resolver will make, its cost, warnings and odds."""

    rolls: tuple[Roll, ...] = ()
    cost: str = ""
    notes: tuple[str, ...] = ()
    odds: tuple[Odds, ...] = ()


@frozen(kw_only=True)
class Action:
    """Something that a fighter, or the game master, can do.

    `resolve`, `refusal` and `plan` take the scene and the order; the last two must change nothing. `refusal` gives
    the reason why the order is illegal, or nothing. `force` skips it, so `resolve` raises `Refusal` for what cannot
    be done at all. `offered` and `cost` take the scene and a fighter, and only shape the list of actions.
    """

    name: str
    help: str
    resolve: Callable[[Any, Any], Steps[None] | None]
    form: type[Order] = Order
    refusal: Callable[[Any, Any], str | None] | None = None
    plan: Callable[[Any, Any], Plan] | None = None
    offered: Callable[[Any, Any], bool] | None = None
    cost: Callable[[Any, Any], str] | None = None
    key: str = ""  # a one-letter name
    aliases: tuple[str, ...] = ()
    common: bool = False  # shown in the line of actions, not under "more"
    overt: bool = False  # its target notices, even if the actor is hidden
    answers: tuple[str, ...] = ()  # completed after `;`
    when: Literal["turn", "any time", "gm"] = "turn"  # the last two leave the turn alone; "gm" has no actor
