"""The keys of all that Tierce prints as JSON, with the type of each value."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.saves.fights import run
from tests.saves.released.corpus import FOLDER

_FIGHTERS = ("Ana", "Cy", "Bandit 1", "Bandit 2", "Lout")
_SIDES = ("party", "foes")
_PAGES = ("help attack", "sheet ana", "options", "advise", "note A secret.")
SCRIPTS = {
    "gurps": ("start", *_PAGES, "attack b1; dodge @ ok 15 [2]", "attack b2 @ 9"),
    "hero": (
        "start",
        *_PAGES,
        "attack b1; none @ ok [4,4,3,2,2,1]",
        "attack lout; none @ 17",
        "attack cy; none @ 9 14",
    ),
    "sagatafl": ("start @ 4s 3s 2s 1s 1s", *_PAGES, "attack b1; dodge @ 3s 1s [3,3]", "attack b2 @ 2s"),
}


def _keys(path, value):
    yield f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _keys(f"{path}.{'*' if key in _FIGHTERS + _SIDES or key.isdecimal() else key}", item)
    elif isinstance(value, list):
        for item in value:
            yield from _keys(f"{path}[]", item)


def json_keys(game):
    encounter, found = FOLDER / "format-1" / game / "encounters" / "plain.toml", set()
    with TemporaryDirectory() as folder:
        save = Path(folder, "fight.toml")
        played = run("run", encounter, "--seed", 1, "--json", "--save", save, typed="\n".join(SCRIPTS[game]))
        assert played.exit_code == 0, played.stderr
        for event in map(json.loads, played.stdout.splitlines()):
            found.update(_keys(f"run {event['event']}", event))
        found.update(_keys("export", json.loads(run("export", save, "--format", "json").stdout)))
        found.update(_keys("export --as", json.loads(run("export", save, "--format", "json", "--as", "ana").stdout)))
    practice = run("simulate", encounter, "-n", 3, "--seed", 1, "--jobs", 1, "--json")
    return sorted(found.union(_keys("simulate", json.loads(practice.stdout))))
