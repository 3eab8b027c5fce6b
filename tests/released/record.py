"""Pins a release. Run it with that release's Python: `python -m tests.released.record FOLDER`."""

import sys
from pathlib import Path

from tests.released import interface, outputs, prefixes
from tests.released.prefixes import SITUATIONS
from tierce_engine.gm.commands import actions_of


def _actions(fight):
    return [action for action in actions_of(fight.scene.rules).values() if " " not in action.name]


def _first_words(fight):
    for action in _actions(fight):
        yield from (("_", word, action.name) for word in (action.name, action.key, *action.aliases) if word)
    yield from (("_", word, word) for word in SITUATIONS["words"])


def _form_words(fight, action):
    """Each field as `name=`, each flag, and each choice. A target is named only where the choices depend on one."""
    for place, field in enumerate(fight.preview(action).fields):
        head, word = action, field.name.replace("_", "-")
        if field.kind == "choice" and not field.choices:
            head = f"{action} zog1"
            field = next(iter(fight.preview(head).fields[place:]), field)
        values = [choice.typed for choice in field.choices]
        sample = {"flag": "yes", "number": str(max(field.low, 1))}.get(field.kind) or next(iter(values), "1")
        if field.kind != "pairs":
            yield prefixes.typed(f"{head} ?=_", sample).replace("?", "_"), word, f"{field.name}="
        if field.kind == "flag":
            yield f"{head} _", word, f"{field.name}=yes"
        for value in values if field.kind == "choice" else ():
            yield from ((line, value, f"{field.name}={value}") for line in (f"{head} _", f"{head} {word}=_"))


def _answer_words(question):
    if question.roll:
        yield "_", "roll", "the program rolls"
    for name in dict.fromkeys(answer.typed.split()[0] for answer in question.answers):
        yield "_", name, name
        flags = (flag for one in question.answers if one.typed.split()[0] == name for flag in one.flags)
        featured = (flag for one in question.answers if one.typed.split()[0] == name for flag in one.typed.split()[1:])
        yield from ((f"{name} _", flag, flag) for flag in dict.fromkeys((*featured, *flags)))


def _words(fight, situation):
    if not situation.endswith(" turn"):
        yield from _answer_words(fight.question)
        return
    yield from _first_words(fight)
    for action in _actions(fight) if situation != prefixes.PLAYER else ():
        yield from _form_words(fight, action.name)


def prefix_rows(game):
    for situation in SITUATIONS[game]["lines"]:
        yield f"[{situation}]"
        fight = prefixes.fight_at(game, situation)
        for line, word, sign in _words(fight, situation):
            meant = prefixes.meaning(fight, situation, prefixes.typed(line, word))
            if sign not in meant:
                continue  # even in full, the word means something else here
            every = [word[:length] for length in range(len(word), 0, -1)]
            named = [one for one in every if prefixes.meaning(fight, situation, prefixes.typed(line, one)) == meant]
            run = sum(one == other for one, other in zip(named, every, strict=False))
            yield f"{line} | {word} | {meant} | {', '.join(named[run - 1 :])}"


def write(file, rows):
    with file.open("x", encoding="utf-8") as opened:  # what a release has pinned is never replaced
        opened.writelines(f"{row}\n" for row in rows)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True)
    write(folder / "exports.txt", (f"{path}: {about}" for path, about in interface.exports().items()))
    write(folder / "command-line.txt", interface.command_line())
    for game in outputs.SCRIPTS:
        write(folder / f"{game}-json.txt", outputs.json_keys(game))
        write(folder / f"{game}-prefixes.txt", prefix_rows(game))
