"""Saves that were edited by hand."""

import pytest

from tests.saves.fights import OPENING, closed, exactly, run
from tierce_saves.save.opening import read_save


def edited(folder, old, new):
    path = folder / "fight.toml"
    fight = closed(path, *OPENING).table.journal.fight
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))
    return path, fight


def recovered(path):
    before, copy = path.read_bytes(), path.with_name("copy.toml")
    told = run("check", path)
    assert (told.exit_code, "was edited" in told.stderr, "tierce recover" in told.stderr) == (1, True, True)
    assert run("recover", path, "-o", copy).exit_code == 0
    assert path.read_bytes() == before
    journal, notices = read_save(copy)
    assert (len(journal.places) - 1, notices) == (len(OPENING), [])
    return journal.fight


@pytest.mark.parametrize("before", ["# Tierce save", "[opening]", "[[entry]]", "n = 2\n", "n = 4\n"])
def test_a_comment_is_called_an_edit_and_loses_nothing(before, tmp_path):
    path, fight = edited(tmp_path, before, f"# Tuesday's game, café\n{before}")
    assert exactly(recovered(path)) == exactly(fight)


def test_a_comment_at_the_end_of_a_line_in_the_header_loses_nothing(tmp_path):
    path, fight = edited(tmp_path, "[opening]", "[opening]  # before the start")
    assert exactly(recovered(path)) == exactly(fight)


def test_an_edited_header_is_taken_as_it_stands(tmp_path):
    path, _ = edited(tmp_path, "Duel at the ferry", "Duel at the ford")
    assert recovered(path).title == "Duel at the ford"


def test_a_header_that_no_longer_parses_is_refused_by_its_line(tmp_path):
    path, _ = edited(tmp_path, 'ferry"', "ferry")
    line = path.read_text().partition("ferry")[0].count("\n") + 1
    told = run("recover", path)
    assert (told.exit_code, f"line {line}:" in told.stderr, "edited or damaged" in told.stderr) == (1, True, True)
