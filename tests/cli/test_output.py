"""Standard output that cannot be written, and memory that runs out."""

import os
import resource
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

from tests.cli.program import invoke
from tests.saves.fights import OPENING, closed
from tierce_saves.export import STREAMS, build_report
from tierce_saves.save.opening import read_save


@pytest.fixture
def save(tmp_path):
    closed(tmp_path / "fight.toml", *OPENING)
    return tmp_path / "fight.toml"


def printing_to(file, *words, **more):
    command = [sys.executable, "-m", "tierce", *map(str, words)]
    done = subprocess.run(command, input="start\n", stdout=file, stderr=subprocess.PIPE, text=True, timeout=120, **more)
    return done.returncode, done.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("line", ["export {0}", "check {0} {0}", "carry {0}", "run gurps-duel", "samples", "--help"])
def test_a_full_disk_gives_one_line_and_status_1(line, save):
    with Path("/dev/full").open("w") as full:
        told = printing_to(full, *line.format(save).split())
    assert told == (1, "Standard output cannot be written: no space left on device.\n")


def test_unbuffered_output_that_is_cut_short_is_a_failure(save, tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    unbuffered = os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"}
    with (tmp_path / "out.txt").open("w") as file:
        told = printing_to(file, "export", save, env=unbuffered, preexec_fn=limit_files)
    assert told == (1, "Standard output cannot be written: file too large.\n")


def test_a_reader_who_has_left_gets_no_complaint():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        assert printing_to(pipe, "run", "gurps-duel") == (1, "")


@pytest.mark.parametrize("place", ["export.report._standing", "export.texts._cells", "save.opening.split_blocks"])
def test_running_out_of_memory_blames_no_ruleset_and_leaves_no_file(place, save, monkeypatch):
    def exhausted(*arguments):
        raise MemoryError

    monkeypatch.setattr(f"tierce_saves.{place}", exhausted)
    told = invoke("export", save, "-o", save.with_name("out.txt"))
    assert (told.exit_code, told.stderr) == (1, "Tierce ran out of memory. Close other programs, and try again.\n")
    assert not save.with_name("out.txt").exists()


@pytest.mark.parametrize("form", STREAMS)
def test_an_export_holds_only_a_small_part_of_the_log_at_a_time(form, tmp_path, monkeypatch):
    closed(tmp_path / "long.toml", "start", *[f"note {n} {'word ' * 700}" for n in range(200)])
    monkeypatch.setattr("tierce_saves.save.journal._ENTRY_BYTES_KEPT", 20_000)
    journal, _ = read_save(tmp_path / "long.toml")
    tracemalloc.start()
    try:
        written = sum(map(len, STREAMS[form](build_report(journal))))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert written > 700_000 > 2 * peak
