"""The exported Python names and the command line, as lines of text. Nothing depends on where a name is defined."""

import ast
import importlib
import inspect
from typing import get_args, get_type_hints

import attrs
import click

from tierce.cli import tierce
from tierce_table.testing import Fight

MODULES = ("tierce_engine", "tierce_table.testing", "tierce_table.contract")
_OPERATORS = ("__getitem__", "__contains__", "__call__")
_ENCOUNTER = 'ruleset = "gurps"\n[[fighter]]\nname = "Ana"\ndx = 14\n[[fighter]]\nname = "Bo"\nside = "others"'


class _Literal:
    """A value as source text, or `...` if only a class's name could show it."""

    def __init__(self, value):
        self.text = repr(value)
        try:
            ast.literal_eval(self.text)
        except (ValueError, SyntaxError):
            self.text = "..."

    def __repr__(self):
        return self.text


def _signature(function):
    parameters = [
        one.replace(annotation=one.empty, default=one.empty if one.default is one.empty else _Literal(one.default))
        for one in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(parameters))


def _members(path, kind, instance=None):
    own = [base for base in kind.__mro__ if base.__module__.startswith("tierce")]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    for name in sorted(names | set(getattr(instance, "__dict__", ()))):
        if name in _OPERATORS or not name.startswith("_"):
            member = getattr(kind, name, None)
            yield f"{path}.{name}", _signature(member) if inspect.isroutine(member) else "attribute"
    if abstract := getattr(kind, "__abstractmethods__", ()):
        yield f"{path} requires", " ".join(sorted(abstract))


def _returned(path, hint):
    """The members of a record that is returned, and of each record inside it."""
    for inner in get_args(hint):
        yield from _returned(path, inner)
    if isinstance(hint, type) and (attrs.has(hint) or hasattr(hint, "_fields")):
        yield from _members(path, hint)
        for name, inner in get_type_hints(hint).items():
            yield from _returned(f"{path}.{name}", inner)


def _exported(path, thing, instances):
    if inspect.isclass(thing):
        makes_itself = inspect.isfunction(thing.__init__) or inspect.isfunction(thing.__new__)
        yield path, _signature(thing) if makes_itself and not getattr(thing, "_is_protocol", False) else "class"
        yield from _members(path, thing, instances.get(thing))
    else:
        yield path, _signature(thing) if inspect.isfunction(inspect.unwrap(thing)) else f"= {_Literal(thing)}"


def exports(also=()):
    """Each public name by its path. `also` gives paths to look up even if their module only imports them."""
    fight = Fight(_ENCOUNTER).type("start", "attack bo @ 9")
    instances, found = {type(one): one for one in (fight, fight.scene)}, {}
    for module in map(importlib.import_module, MODULES):
        own = [name for name, thing in vars(module).items() if getattr(thing, "__module__", "") == module.__name__]
        wanted = [name for name in vars(module) if f"{module.__name__}.{name}" in also]
        for name in sorted({*getattr(module, "__all__", own), *wanted}):
            if not name.startswith("_") and name != "T":
                found.update(_exported(f"{module.__name__}.{name}", getattr(module, name), instances))
    returned = {
        "view()": fight.view(),
        "preview()": fight.preview(""),
        "reply": fight.reply,
        "question": fight.question,
    }
    for name, value in returned.items():
        found.update(_returned(f"tierce_table.testing.Fight.{name}", type(value)))
    return found


def _parameters(signature):
    scope = {}
    exec(f"def function{signature}: pass", scope)
    return list(inspect.signature(scope["function"]).parameters.values())


def takes_the_same_calls(old, new):
    """Whether each call that fits the signature `old` means the same to `new`."""
    before, after = _parameters(old), {one.name: one for one in _parameters(new)}
    for place, one in enumerate(before):
        now = after.get(one.name)
        if now is None or one.default not in (one.empty, now.default):
            return False
        by_position = one.kind <= one.VAR_POSITIONAL
        if by_position and list(after).index(one.name) != place:
            return False
        named = one.kind in (one.POSITIONAL_ONLY, one.KEYWORD_ONLY) and now.kind == now.POSITIONAL_OR_KEYWORD
        if now.kind != one.kind and not named:
            return False
    added = [one for name, one in after.items() if name not in {old.name for old in before}]
    return all(one.default is not one.empty or one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD) for one in added)


def is_kept(path, old, new):
    if new is None:
        return False
    if path.endswith(" requires"):
        return set(new.split()) <= set(old.split())
    if old.startswith("(") and new.startswith("("):
        return takes_the_same_calls(old, new)
    return old in (new, "= ...") or (old == "class" and new.startswith("("))


def command_line():
    """A line for each subcommand, argument, flag, default and choice, and for each thing that is required."""
    context = click.Context(tierce, **tierce.context_settings)
    commands = {f"tierce {name}": tierce.get_command(context, name) for name in tierce.list_commands(context)}
    for name, command in {"tierce": tierce, **commands}.items():
        yield name
        arguments = 0
        for parameter in command.get_params(context):
            about = parameter.to_info_dict()
            arguments += isinstance(parameter, click.Argument)
            words = [f"argument {arguments}"] if isinstance(parameter, click.Argument) else parameter.opts
            for word in (*words, *parameter.secondary_opts):
                yield from (f"{name} {word}: {fact}" for fact in _facts(about))


def _facts(about):
    yield "switch" if about.get("is_flag") else "takes a value"
    yield "required" if about["required"] else "optional"
    if about["multiple"] or about["nargs"] == -1:
        yield "repeats"
    if about["default"] and isinstance(about["default"], str | int):
        yield f"default {about['default']}"
    yield from (f"choice {choice}" for choice in about["type"].get("choices", ()))
