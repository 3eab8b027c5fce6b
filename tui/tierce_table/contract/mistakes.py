"""Slips in a ruleset's source and declarations. Most of them are also warnings when it is loaded."""

import ast
import copy
import pkgutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from random import Random
from typing import Any

from tierce_engine.api.ruleset import AnyRuleset
from tierce_engine.data.text import hint
from tierce_engine.lint.declarations import misspelt_hooks, unusable_keys
from tierce_engine.lint.source import Source, last_name, roots_of, sources_of
from tierce_engine.lint.steps import steps_never_run
from tierce_engine.model.modifiers import Modifier
from tierce_engine.model.steps import DEFENCE
from tierce_table.contract.random_lines import random_line
from tierce_table.contract.trial import Trial, expect_none, samples_of

_TAG_LISTS = ("tags", "usual_tags", "not_rolls")
_GIVE_NO_TAG = ("Modifier", "Roll", "Action", "Option", "Ask", "Command", "Summary", "key", "modifiers", "find")


def _import_all(rules: AnyRuleset) -> None:
    """A game may import some of its modules only when they are needed."""
    for root in roots_of(rules):
        for module in pkgutil.walk_packages(getattr(root, "__path__", ()), f"{root.__name__}."):
            if not module.name.endswith("__main__"):
                with suppress(ImportError):
                    import_module(module.name)


def hooks_are_spelt_right(rules: AnyRuleset) -> None:
    _import_all(rules)
    expect_none(misspelt_hooks(rules))


def keys_can_be_given_and_saved(rules: AnyRuleset) -> None:
    expect_none(unusable_keys(rules))


def every_step_is_yielded_from(rules: AnyRuleset) -> None:
    _import_all(rules)
    expect_none(steps_never_run(rules))


def every_tag_is_on_some_roll(rules: AnyRuleset) -> None:
    """Play cannot reach every roll, so a tag also passes if the source has it anywhere that could lead to one."""
    _import_all(rules)
    sources = sources_of(rules)
    wanted = dict.fromkeys(rules.tags, "`tags`")
    faults = []
    for source, given in _tags_of_modifiers(sources):
        if isinstance(given, ast.Constant) and isinstance(given.value, str):
            faults.append(f'{source.place(given)}: tags are a tuple. Write ("{given.value}",).')
        elif isinstance(given, ast.Tuple | ast.List):
            wanted |= {tag: source.place(given) for tag in map(_text, given.elts) if tag}
        elif isinstance(given, ast.Name) and isinstance(tags := vars(source.module).get(given.id), tuple):
            wanted |= {tag: source.place(given) for tag in tags}
    if unknown := wanted.keys() - _possible_tags(sources):
        seen = _tags_in_play(rules)
        faults += (
            f"{wanted[tag]}: no roll or number has the tag '{tag}', so a modifier to it does nothing. Make it the kind "
            f"or one of the tags of a `scene.check`, `check_over` or `value`, or correct it. {hint(tag, sorted(seen))}"
            for tag in sorted(unknown - seen)
        )
    expect_none(faults)


def _text(node: ast.AST) -> str:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return node.value
    return DEFENCE if last_name(node) == "DEFENCE" else ""


def _tags_of_modifiers(sources: Iterable[Source]) -> Iterator[tuple[Source, ast.expr]]:
    for source in sources:
        for call in ast.walk(source.tree):
            if isinstance(call, ast.Call) and last_name(call.func) == "Modifier":
                yield from ((source, word.value) for word in call.keywords if word.arg in ("to", "needs"))


def _possible_tags(sources: Iterable[Source]) -> set[str]:
    """Every string in a place from which it might become a roll's tag. A constant counts where it is used."""
    constants: dict[str, list[ast.AST]] = {}
    waiting: list[ast.AST] = []
    for statement in (statement for source in sources for statement in source.tree.body):
        name = _assigned(statement)
        (constants.setdefault(name, []) if name.isupper() else waiting).append(statement)
    found = set()
    while waiting:
        node = waiting.pop()
        found.add(_text(node))
        waiting += constants.pop(last_name(node), ())
        if isinstance(node, ast.ClassDef):
            waiting += (line for line in node.body if _assigned(line) not in _TAG_LISTS)
        elif isinstance(node, ast.Call) and last_name(node.func) in _GIVE_NO_TAG:
            inside = (inner for part in ast.iter_child_nodes(node) for inner in ast.walk(part))
            waiting += (inner for inner in inside if isinstance(inner, ast.Call))
        else:
            waiting += ast.iter_child_nodes(node)
    return found


def _assigned(node: ast.AST) -> str:
    if isinstance(node, ast.Assign):
        return last_name(node.targets[0])
    return last_name(node.target) if isinstance(node, ast.AnnAssign) else ""


def _tags_in_play(rules: AnyRuleset) -> set[str]:
    """Each fighter is given a modifier that fits nothing, and notes the tags that it is asked about."""
    seen: set[str] = set()

    class Listener(Modifier):
        def fits(self, tags: Collection[str], against: str) -> bool:
            seen.update(tags)
            return False

    listening: Any = copy.copy(rules)
    listening.conditions = lambda fighter, options: (*rules.conditions(fighter, options), Listener(""))
    for name, fight in samples_of(rules).items():
        trial, random = Trial(listening, name, fight), Random(name)
        for _ in range(60):
            trial.send(random_line(trial.table, random, hand=0.1))
    return seen
