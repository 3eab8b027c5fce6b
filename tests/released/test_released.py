"""A program or a script written against a release keeps working. All that is pinned may only be added to."""

from pathlib import Path

import pytest

from tests.released import interface, outputs, prefixes

pytestmark = pytest.mark.parametrize(
    "release", sorted(Path(__file__).parent.glob("release-*")), ids=lambda one: one.name
)
each_game = pytest.mark.parametrize("game", outputs.SCRIPTS)


def rows(file):
    return file.read_text(encoding="utf-8").splitlines()


def test_every_export_takes_the_same_calls(release):
    pinned = dict(row.split(": ", 1) for row in rows(release / "exports.txt"))
    today = interface.exports(also=pinned)
    broken = [path for path, old in pinned.items() if not interface.is_kept(path, old, today.get(path))]
    assert [f"{path}: was {pinned[path]}, is {today.get(path, 'gone')}" for path in broken] == []


def test_every_subcommand_takes_the_same_arguments_and_flags(release):
    pinned, today = set(rows(release / "command-line.txt")), set(interface.command_line())
    assert {row for row in pinned - today if not row.endswith(": required")} == set()
    newly_required = {row for row in today - pinned if row.endswith(": required")}
    assert {row for row in newly_required if " ".join(row.split()[:2]) in pinned} == set()


@each_game
def test_json_output_keeps_its_keys_and_their_types(release, game):
    assert set(rows(release / f"{game}-json.txt")) - set(outputs.json_keys(game)) == set()


@each_game
def test_every_prefix_names_what_it_did(release, game):
    stolen = []
    for row in rows(release / f"{game}-prefixes.txt"):
        if row.startswith("["):
            situation = row.strip("[]")
            fight = prefixes.fight_at(game, situation)
            continue
        line, word, meant, pinned = row.split(" | ")
        for typed in (prefixes.typed(line, prefix) for prefix in prefixes.prefixes_of(word, pinned)):
            if (now := prefixes.meaning(fight, situation, typed)) != meant:
                stolen.append(f"{situation}: `{typed}` meant {meant}, and now means {now or 'nothing'}")
    assert stolen == []
