"""Tab completion: the lines that a half-typed one could become."""

import re
from collections.abc import Iterable, Iterator

from tierce_engine.api.forms import Action
from tierce_engine.api.scene import AnyScene
from tierce_engine.data.decoding import keys_of
from tierce_engine.data.errors import Refusal
from tierce_engine.data.text import fold, matching, quoted
from tierce_engine.gm.roster import FighterKeys, Role
from tierce_engine.model.steps import Ask, Roll
from tierce_table.language.forms import FormReader
from tierce_table.language.meaning import actions_for, builtins_for, meaning
from tierce_table.language.named_dice import roller_completions
from tierce_table.language.syntax import VERBATIM, masked, split
from tierce_table.seats import Seat

_MOST = 60


def completions(scene: AnyScene, seat: Seat, line: str, request: Roll | Ask | None) -> list[str]:
    marks = masked(line)
    cut = max(marks.rfind(mark) for mark in " ;:=,") + 1
    before, begun = line[:cut], line[cut:]
    if "#" in marks or line.split(" ")[0].lower() in VERBATIM:
        return []
    if "@" in marks:
        return roller_completions(scene, seat, line)[:_MOST]
    try:
        words = list(dict.fromkeys(_candidates(scene, seat, before, request)))
    except Refusal:
        return []
    starting = [word for word in words if fold(word).startswith(fold(begun))] if begun else words
    return [before + word + ("" if word.endswith("=") else " ") for word in starting or matching(begun, words)][:_MOST]


def _candidates(scene: AnyScene, seat: Seat, before: str, request: Roll | Ask | None) -> Iterable[str]:
    pair = re.search(r"([^\s=]+)=\S*$", masked(before))
    typed = split(before[: pair.start()] if pair else before, (fighter.name for fighter in scene.fighters))
    if not typed.words:
        actions = [
            action for action in actions_for(scene, seat) if not (request and not typed.actor and action.when == "turn")
        ]
        answers = [option.name for option in request.legal] if isinstance(request, Ask) and not typed.actor else []
        return [*answers, *(action.name for action in actions), *builtins_for(seat)]
    meant = meaning(scene, seat, typed, request)
    if meant.builtin and meant.builtin.name == "help":
        return [*(action.name for action in actions_for(scene, seat)), *builtins_for(seat), "keys"]
    if meant.builtin:
        return _fighters(scene) if meant.builtin.takes_fighter else ()
    if meant.action is None:
        return request.option(typed.words[0].text).flags if isinstance(request, Ask) and request.options else ()
    if ";" in masked(before):
        return meant.action.answers
    if meant.action.when != "gm" and not meant.actors[0]:
        return ()
    reader = FormReader(scene, meant.action, meant.actors[0] if meant.actors else "", many=meant.group)
    reader.read(typed.words[1:])
    if pair:
        named = matching(pair[1], reader.fields)
        if meant.action.name == "mod" and named == ["rolls"]:
            return list(scene.rules.tags)
        return _values(reader, named[0]) if len(named) == 1 else ()
    return _next_words(scene, meant.action, reader)


def _fighters(scene: AnyScene) -> list[str]:
    return [quoted(fold(fighter.name)) for fighter in scene.fighters]


def _values(reader: FormReader, name: str) -> list[str]:
    return reader.fields[name].completions(reader.typing(name))


def _next_words(scene: AnyScene, action: Action, reader: FormReader) -> Iterator[str]:
    rules = scene.rules
    due = next((name for name in reader.open_fields() if reader.fields[name].positional), "")
    if due and not (action.name == "set" and reader.values):
        yield from _values(reader, due)
        if reader.fields[due].required and due not in reader.values:
            return
    for name, field in reader.fields.items():
        if field.kind == "text" and field.positional:
            yield from _values(reader, name)
    if action.name == "add" and not reader.values:
        yield from (quoted(name) for name in rules.stock())
    elif action.name == "set" and "who" not in reader.values:
        yield from (f"{key}=" for key in keys_of(rules.options_type))
    elif action.name in ("add", "set"):
        kinds = (FighterKeys, rules.sheet_type) if action.name == "add" else (rules.status_type, Role, rules.sheet_type)
        yield from (f"{key}=" for kind in kinds for key in keys_of(kind))
    for name, field in sorted(reader.fields.items(), key=lambda item: item[1].rare):
        if name not in reader.values and not field.positional and field.kind != "pairs":
            yield name.replace("_", "-") + ("" if field.kind == "flag" else "=")
