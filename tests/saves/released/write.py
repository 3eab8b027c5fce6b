"""Freezes a release's saves. Run it with that release's Python: `python -m tests.saves.released.write FOLDER`.

FOLDER holds a folder for each game, with `encounters/` and `scripts.toml`; start from copies of the last release's.
Each table of `scripts.toml` makes one save: `play` is saved, and `then` is played on in a copy. A line that begins
`ana> ` comes from that player. Two more saves are made for each game: one with every form field, and one by chance.
"""

import gzip
import json
import sys
import tomllib
from contextlib import suppress
from pathlib import Path
from random import Random

from tests.saves.format.schema import GAMES, as_data
from tests.saves.released import corpus
from tierce_engine import Refusal
from tierce_table.contract import random_line

_VALUES = {"number": ("2", "1", "3"), "flag": ("yes",), "text": ("3", "punch")}


def keep(file, reading):
    text = json.dumps(as_data(reading, with_defaults=True), ensure_ascii=False, separators=(",", ":"))
    corpus.record_of(file).write_bytes(gzip.compress(text.encode(), mtime=0))


def freeze(fight, save, then=()):
    with save.open("xb") as file:  # what a release has written is never replaced
        file.write(corpus.contents(fight))
    history = as_data(corpus.history(save), with_defaults=True)
    for step in history["steps"]:
        del step["entry"]["changes"]  # the states hold their outcome
    reading = {"history": history, "logs": corpus.logs(save)}
    keep(save, reading | {"then": then, "played_on": corpus.played_on(save, then)} if then else reading)


def play(fight, lines):
    for line in lines:
        player, _, typed = line.rpartition("> ")
        fight.type(typed, by=player)
    return fight


def _random_form(fight, action, wanted, random):
    line = f"force {action}"
    for place, field in enumerate(fight.preview(line).fields):
        if field.required or field.name == wanted or random.random() < 0.1:
            choices = [choice.typed for choice in fight.preview(line).fields[place].choices]
            if values := _VALUES.get(field.kind) or choices:
                line += f' {field.name}="{random.choice(values)}"'
    return line


def use_every_field(fight, random):
    """Tries each of the game's actions until each of its fields has been accepted, and takes every one back."""
    for action in fight.scene.rules.actions:
        unused = [field.name for field in fight.preview(f"force {action.name}").fields] or [""]
        for _ in range(200):
            line = _random_form(fight, action.name, random.choice(unused), random)
            if left := [name for name in unused if f" {name}=" in line or not name]:
                with suppress(Refusal):
                    fight.type(line, "undo")
                    unused = [name for name in unused if name not in left]
            if not unused:
                break
    return fight


def play_at_random(fight, random):
    for _ in range(120):
        with suppress(Refusal):
            fight.type(random_line(fight.table, random, hand=0.05))
    return fight


def freeze_game(folder):
    encounters, saves = folder / "encounters", folder / "saves"
    saves.mkdir()
    for file in encounters.glob("*.toml"):
        keep(file, corpus.new_fight(file).scene.fight)
    for name, script in tomllib.loads((folder / "scripts.toml").read_text(encoding="utf-8")).items():
        fight = corpus.new_fight(encounters / f"{script.get('encounter', 'plain')}.toml")
        freeze(play(fight, script["play"]), saves / f"{name}.toml", script.get("then", ()))
    for name, fill in {"every-field": use_every_field, "random": play_at_random}.items():
        fight = corpus.new_fight(encounters / "plain.toml").type("start")
        freeze(fill(fight, Random(1)), saves / f"{name}.toml")


if __name__ == "__main__":
    for game in GAMES:
        freeze_game(Path(sys.argv[1], game))
