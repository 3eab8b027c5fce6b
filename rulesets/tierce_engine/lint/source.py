"""A ruleset's own source, parsed."""

import ast
import inspect
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from tierce_engine.api.ruleset import AnyRuleset, Ruleset


class Source(NamedTuple):
    module: ModuleType
    tree: ast.Module

    def place(self, node: ast.expr | ast.stmt) -> str:
        return f"{self.module.__file__}, line {node.lineno}"


def own_classes(rules: AnyRuleset) -> list[type]:
    return [kind for kind in type(rules).__mro__ if kind not in Ruleset.__mro__]


def roots_of(rules: AnyRuleset) -> list[ModuleType]:
    """The package of each of a ruleset's classes, or its module if that stands alone."""
    roots = []
    for module in filter(None, map(inspect.getmodule, own_classes(rules))):
        package = import_module(module.__package__) if module.__package__ else module
        roots.append(package if getattr(package, "__file__", None) else module)
    return list(dict.fromkeys(roots))


def sources_of(rules: AnyRuleset) -> list[Source]:
    """The modules that are imported so far. One that ships without its source is left out."""
    modules = dict.fromkeys(module for root in roots_of(rules) for module in _with_submodules(root))
    return [source for module in modules if (source := _parsed(module))]


def _with_submodules(module: ModuleType) -> Iterator[ModuleType]:
    yield module
    for inner in list(vars(module).values()):
        if isinstance(inner, ModuleType) and inner.__name__.rpartition(".")[0] == module.__name__:
            yield from _with_submodules(inner)


@cache
def _parsed(module: ModuleType) -> Source | None:
    try:
        return Source(module, ast.parse(inspect.getsource(module)))
    except (OSError, TypeError, SyntaxError):
        return None


def last_name(node: ast.AST) -> str:
    """`roll` for both `roll` and `t.roll`."""
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""
