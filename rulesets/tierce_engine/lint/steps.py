"""A forgotten `yield from`. Calling a generator runs none of it, so the rule is skipped without a sound."""

import ast
import inspect
from collections.abc import Generator, Iterator
from types import ModuleType
from typing import get_origin

from tierce_engine.api.ruleset import AnyRuleset
from tierce_engine.api.scene import Scene
from tierce_engine.lint.source import Source, last_name, sources_of


def steps_never_run(rules: AnyRuleset) -> Iterator[str]:
    for source in sources_of(rules):
        found: dict[ast.Call, None] = {}  # an inner function is walked twice
        for function in ast.walk(source.tree):
            if isinstance(function, ast.FunctionDef):
                found |= dict.fromkeys(_dropped_steps(rules, source, function))
        for call in found:
            name = ast.unparse(call.func)
            yield f"{source.place(call)}: `{name}(…)` never runs. Write `yield from {name}(…)`."


def _dropped_steps(rules: AnyRuleset, source: Source, function: ast.FunctionDef) -> Iterator[ast.Call]:
    nodes = list(ast.walk(function))
    parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
    names = [node for node in nodes if isinstance(node, ast.Name)]
    local = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    local |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    local |= {node.name for node in nodes[1:] if isinstance(node, ast.FunctionDef)}

    def is_run(node: ast.AST) -> bool:
        """Whether anything is done with a value that could run it."""
        parent = parents[node]
        if isinstance(parent, ast.Assign) and isinstance(held := parent.targets[0], ast.Name):
            uses = [one for one in names if one.id == held.id and isinstance(one.ctx, ast.Load)]
            if any(isinstance(parents[use], ast.YieldFrom) for use in uses):
                return True
            if any(isinstance(parents[use], ast.Attribute) and not is_run(use) for use in uses):
                return False  # it is taken for the result
            return any(isinstance(parents[use], ast.Assign) or is_run(use) for use in uses)
        if isinstance(parent, ast.Attribute):
            return parent.attr in ("send", "throw", "close")
        if isinstance(parent, ast.If | ast.While | ast.IfExp):
            return parent.test is not node
        return not isinstance(parent, ast.Expr | ast.Yield | ast.UnaryOp | ast.BinOp)

    for call in nodes:
        if isinstance(call, ast.Call) and _gives_steps(_callee(rules, source, call.func, local)) and not is_run(call):
            yield call


def _callee(rules: AnyRuleset, source: Source, node: ast.expr, local: set[str]) -> object:
    """The function that a call names, where that can be told without running it."""
    if isinstance(node, ast.Name):
        return None if node.id in local else vars(source.module).get(node.id)
    if not isinstance(node, ast.Attribute):
        return None
    owner = last_name(node.value)
    if owner in ("scene", "rules"):
        return getattr(Scene if owner == "scene" else type(rules), node.attr, None)
    if owner == "self":
        classes = (one for one in source.tree.body if isinstance(one, ast.ClassDef))
        around = next((one for one in classes if one.lineno <= node.lineno <= (one.end_lineno or 0)), None)
        return getattr(vars(source.module).get(around.name), node.attr, None) if around else None
    outer = _callee(rules, source, node.value, local)
    return getattr(outer, node.attr, None) if isinstance(outer, ModuleType | type) else None


def _gives_steps(function: object) -> bool:
    if not inspect.isfunction(function):
        return False
    return inspect.isgeneratorfunction(function) or get_origin(function.__annotations__.get("return")) is Generator
