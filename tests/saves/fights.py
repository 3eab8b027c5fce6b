"""Fights to save, and a game master who plays them at random."""

import json
from random import Random

from click.testing import CliRunner

from tierce.cli import tierce
from tierce_engine.plugins import load_ruleset
from tierce_engine.records import to_data
from tierce_saves.saves import open_save, start_save
from tierce_table.seats import GM
from tierce_table.table import Table
from tierce_table.testing import Fight

GAMES = ("gurps", "hero", "sagatafl")
DUEL = """\
ruleset = "brawl"
title = "Duel at the ferry"

[[fighter]]
name = "Ana"
player = true
skill = 9
speed = 6
grit = 12

[[fighter]]
name = "Bo"
skill = 8
grit = 17
"""
# Ana hits for 4, Bo misses, and Ana's next hit waits for Bo's defence.
OPENING = ("start", "attack bo; none @ 5 4", "attack ana @ 12", "attack bo @ 6")


def run(*words, typed=None):
    return CliRunner().invoke(tierce, [str(word) for word in words], input=typed, catch_exceptions=False)


def samples_of(game):
    return sorted(load_ruleset(game).samples().values(), key=len)


def saved(path, *lines, text=DUEL):
    """A fight that is still open on its save."""
    fight = Fight(text)
    start_save(fight.table.journal, path)
    return fight.type(*lines)


def closed(path, *lines, text=DUEL):
    fight = saved(path, *lines, text=text)
    fight.table.journal.close()
    return fight


def reopened(path):
    journal, notices = open_save(path)
    return Table(journal), notices


def exactly(state):
    """A state as text. Unlike ==, this tells one order of a table from another, and 1 from true."""
    return json.dumps(to_data(state))


def random_line(table, random):
    view = table.view(GM, 0)
    someone = '"' + random.choice(view.fighters).name + '"' if view.fighters else "nobody"
    if random.random() < 0.25:
        meddling = (
            *("undo", "undo", "undo", "redo", "redo", "back", "reroll", f"fix {table.journal.head} target={someone}"),
            *(f"hide {someone}", f"reveal {someone}", f"injure {someone} 2", f"order {someone} first"),
            *(f"set {someone} dice=real", f"mod -1 gloom on={someone}", 'note "# end 00000000" [[entry]] é\\'),
            f"remove {someone}" if len(view.fighters) > 3 else "note all stay",
        )
        return random.choice(meddling)
    if view.question:
        answers = [answer.typed for answer in view.question.answers]
        return random.choice(answers) if answers else ""
    if view.over or not view.up:
        return "start"
    actions = [action.name for action in view.actions if action.name in _own_actions(table)]
    action = random.choice([*actions, *["attack", "feint"] * (1 + len(actions) // 2)])
    return random.choice([f"{action} {someone}"] * 3 + [action])


def _own_actions(table):
    return {action.name for action in table.rules.actions if action.when == "turn"} | {"pass"}


def play_at_random(table, seed, steps):
    """Yield each line that the table accepts, with the state that it was typed in."""
    random = Random(seed)
    for _ in range(steps * 20):
        line, before, entries = random_line(table, random), table.journal.fight, len(table.journal.places)
        reply = table.send(GM, line)
        assert "ruleset failed" not in reply.refusal and "cannot be saved" not in reply.refusal, line
        if len(table.journal.places) > entries:
            yield line, before
            if not (steps := steps - 1):
                return
    raise AssertionError("the fight is stuck")
