"""A change may only add to what is saved, unless it brings an upgrade."""

from types import SimpleNamespace

import pytest

from tests.saves.format import describe
from tests.saves.format.schema import PARTS, Schema

OLD = """version 2
status: record
status.hp: int
status.focus: str = ""
status.limbs: list["arm" | "leg"] = []
memory: record
action.rest: name
action.attack: name
action.attack.at: choice["torso" | "arm"] = "torso"
"""


@pytest.mark.parametrize("part", PARTS)
def test_all_that_was_saved_is_still_read_the_same_way(part):
    assert describe.faults(part, Schema(part)) == []


@pytest.mark.parametrize("part", PARTS)
def test_all_that_is_saved_is_recorded(part):
    (version, old), schema = describe.recorded(part), Schema(part)
    today = schema.version, describe.updated(old, schema.lines)
    assert today == (version, old), f"{part}.txt is out of date. Run: {describe.COMMAND}"


def record(folder, text):
    (folder / "game.txt").write_text(OLD)
    version, lines = describe.parse(text)
    describe.record("game", SimpleNamespace(version=version, lines=lines), folder)
    return (folder / "game.txt").read_text()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("status.focus", "status.watching"),
        ('str = ""', 'str = "x"'),
        ('str = ""', "str"),
        ("hp: int", "hp: list[int]"),
        ('"arm" | "leg"', '"arm" | "foot"'),
        ('"torso" | "arm"', '"torso"'),
        ("memory: record", "memory: record\nmemory.seen: int"),
        ("memory: record", "status.fp: int\nmemory: record"),
        ("action.rest: name", "action.rest: name\naction.rest.hours: number"),
        ("version 2", "version 1"),
    ],
)
def test_a_break_is_not_recorded(tmp_path, old, new):
    with pytest.raises(SystemExit, match="Saves would break"):
        record(tmp_path, OLD.replace(old, new))
    assert (tmp_path / "game.txt").read_text() == OLD


def test_additions_are_recorded_and_new_lines_are_marked_as_later(tmp_path):
    new = [
        "status.spell: record | null = null",
        "status.spell.cost: int",
        "action.cast: name",
        "action.cast.on: target",
    ]
    wider = OLD.replace('"leg"', '"leg" | "wing"').replace("hp: int", "hp: int | null = null")
    written = record(tmp_path, wider + "\n".join(new))
    assert written.splitlines()[1:] == [*wider.splitlines(), *(f"{line}  # later" for line in new)]


def test_an_upgrade_may_change_lines(tmp_path):
    written = record(tmp_path, OLD.replace("version 2", "version 3").replace("focus", "watching"))
    assert 'version 3\nstatus: record\nstatus.hp: int\nstatus.watching: str = ""  # later\nstatus.limbs' in written
