"""The recorded fights open in every later version, and the README's commands and samples work as written."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests.saves.fights import GAMES, run
from tierce_saves.save.entries import read_entry, read_place, split_blocks
from tierce_saves.save.opening import check_entries, read_save
from tierce_table.seats import GM
from tierce_table.table import Table

SAVES = Path(__file__).parents[2] / "saves"


def told(game, *words):
    return json.loads(run("export", SAVES / "examples" / f"{game}.toml", "--format", "json", *words).stdout)


def targets(fight, who, kind):
    rolls = [roll for one in fight["rounds"] for roll in one["rolls"]]
    return [roll["target"] for roll in rolls if (roll["by"], roll["kind"]) == (who, kind)]


def summary(fight, *keys):
    return {row["name"]: tuple(row[key] for key in keys) for row in fight["summary"]}


@pytest.mark.parametrize("game", GAMES)
def test_an_example_is_a_whole_fight_that_can_be_taken_back_and_played_on(game):
    journal, notices = read_save(SAVES / "examples" / f"{game}.toml")
    check_entries(journal)
    assert (journal.rules.name, journal.fight.clock.over, notices) == (game, True, [])
    table = Table(journal)
    assert [table.send(GM, line).refusal for line in ("undo", "pass")] == ["", ""]
    assert not journal.fight.clock.over


def test_the_salt_road():
    fight = told("gurps")
    # The captain made his feint by 6 against 2, and Ana hers by 8 against 3.
    assert targets(fight, "Ugo", "defence") == [9 - 4]
    assert targets(fight, "Captain", "defence") == [10, 10, 10 - 4 - 5, 10]
    assert summary(fight, "hp", "out", "gained") == {
        "Ana": (11, False, 5),
        "Ugo": (13 - 6, False, 0),
        "Captain": (12 - 8 - 6 - 7, True, 4),
        "Cutthroat": (10 - 7, True, 0),
    }
    first_round = json.dumps(told("gurps", "--as", "ugo")["rounds"][1])
    assert "Captain swings at Ugo: a miss." in first_round
    assert not re.search("feint|resist|Cutthroat", first_round)


def test_the_bell_tower():
    fight = told("hero")
    assert targets(fight, "Ysolde", "feint") == [14, 14 - 2]
    # +1 for the feint that worked, -2 for the one seen through, and at last half of a Stunned foe's DCV.
    assert targets(fight, "Ysolde", "attack") == [11 + 1, 11 - 2, 11, 11, 11 + 3]
    assert targets(fight, "Corvin", "attack") == [11, 11 + 1, 11 + 1]
    assert summary(fight, "stun", "body", "feints") == {
        "Ysolde": (30 - 14, 12, 2),
        "Corvin": (30 - 13 + 6 - 2 - 16 - 7, 14 - 4 - 2 - 5 - 2, 1),
    }
    assert "Corvin feints" not in json.dumps(told("hero", "--as", "ysolde"))


def test_the_holmgang():
    fight = told("sagatafl")
    assert "Asa Collects Confuse I on Bram for 3 FEP" in json.dumps(fight["rounds"][2])
    assert summary(fight, "gained", "hits", "injury", "out") == {
        "Asa": (1 + 2, 2, 0, False),
        "Bram": (0, 0, 13 - 4 + 17 - 4, True),
    }


def test_the_readmes_commands_and_samples_work(tmp_path, monkeypatch):
    blocks = re.findall(r"```\w+\n(.*?)```", (SAVES / "README.md").read_text(encoding="utf-8"), re.DOTALL)
    commands, encounter, map_table, entry = blocks
    shutil.copytree(SAVES / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for line in commands.splitlines():
        assert run(*shlex.split(line, comments=True)[1:]).exit_code == 0, line
    Path("toll.toml").write_text(encounter)
    assert "a GURPS encounter with 6 fighters" in run("check", "toll.toml").stdout
    Path("toll.toml").write_text(encounter + map_table)
    assert run("check", "toll.toml").exit_code == 0
    (block,) = split_blocks(entry.encode()).good
    assert (read_place(block).n, read_entry(block).changes[0].value) == (7, 9)
