"""Writing a fight's fighters as an encounter file that a person can read and edit."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from tierce_engine.records import changed, to_data
from tierce_engine.roster import fighter_keys
from tierce_engine.ruleset import AnyRuleset
from tierce_engine.scene import Scene
from tierce_engine.state import AnyFight

_WIDTH = 110


def _key(word: str) -> str:
    return word if re.fullmatch(r"[A-Za-z0-9_-]+", word) else inline(word)


def inline(value: Any) -> str:
    """A value on one line. tomli-w would give every skill list and weapon a section of its own."""
    if isinstance(value, Mapping):
        pairs = [f"{_key(word)} = {inline(item)}" for word, item in value.items() if item is not None]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", " ")


def keys_text(keys: Mapping[str, Any]) -> str:
    """`key = value` lines. What is too long for one line gets a line for each item."""
    lines = []
    for word, value in keys.items():
        line = f"{_key(word)} = {inline(value)}"
        if len(line) > _WIDTH and isinstance(value, list | tuple):
            lines += [f"{_key(word)} = [", *(f"    {inline(item)}," for item in value), "]"]
        elif len(line) > _WIDTH and isinstance(value, Mapping):
            lines += [f"{_key(word)}.{_key(name)} = {inline(item)}" for name, item in value.items()]
        elif value is not None:
            lines.append(line)
    return "".join(f"{line}\n" for line in lines)


def encounter_text(ruleset: str, title: str, options: Mapping[str, Any], fighters: Iterable[Mapping[str, Any]]) -> str:
    parts = [keys_text({"ruleset": ruleset, "title": title or None})]
    if options:
        parts.append("[options]\n" + keys_text(options))
    return "\n".join([*parts, *("[[fighter]]\n" + keys_text(keys) for keys in fighters)])


def write_encounter(rules: AnyRuleset, fight: AnyFight, only: Iterable[str] = (), title: str = "") -> str:
    """The fighters as they stand. Once the fight has begun, that is the survivors, with what they carry over."""
    scene, only = Scene(rules, fight, quiet=True), set(only)
    tables = []
    for fighter in fight.fighters.values():
        if only and fighter.id not in only:
            continue
        kept = rules.carry_over(scene, fighter) if fight.clock.round else (fighter.sheet, fighter.status)
        if kept:
            tables.append(fighter_keys(rules, fight.options, changed(fighter, sheet=kept[0], status=kept[1])))
    return encounter_text(rules.name, title or fight.title, to_data(fight.options), tables)
