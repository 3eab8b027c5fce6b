"""Measurements of the real screen in a pseudo-terminal."""

import shutil
import statistics
import sys
from pathlib import Path

from tests.benchmarks.terminal import Terminal
from tierce_saves.library import open_fight
from tierce_saves.saves import read_save, start_save
from tierce_table.seats import GM
from tierce_table.table import Table

BARE = [sys.executable, Path(__file__).with_name("bare.py")]
TIERCE = [sys.executable, "-m", "tierce"]
SAMPLES = 60
TOUGH = 'stock = "guard"\nhp = 9000\ndefence = "best"\n'


def encounter(folder, fighters):
    """One third against two thirds, too tough to fall, so that the fight can be as long as it needs."""
    path = folder / f"{fighters}.toml"
    sides = (("Hero", "party", fighters // 3), ("Bandit", "foes", fighters - fighters // 3))
    tables = (f'[[fighter]]\nname = "{name}"\nside = "{side}"\ncount = {count}\n{TOUGH}' for name, side, count in sides)
    path.write_text('ruleset = "gurps"\n' + "".join(tables))
    return path


def long_save(folder, encounter, actions):
    table = Table(open_fight(str(encounter), 1, None, autosave=False)[0])
    for line in ("start", "auto all feinting"):
        assert not table.send(GM, line).refusal
    while len(table.journal.places) < actions:
        assert not table.send(GM, "go").refusal
    assert not table.send(GM, "auto all off").refusal
    path = folder / f"{encounter.stem}-long.toml"
    start_save(table.journal, path)
    table.journal.close()
    return path


def plays(*fights):
    return [[*TIERCE, "play", fight] for fight in fights]


def start(command):
    """Seconds to the first frame with its fighters or text drawn, and the memory once it has settled."""
    with Terminal(command) as terminal:
        seconds = terminal.wait_for("11/11" if command is BARE else "/9000")
        terminal.settle()
        return seconds, terminal.memory


def bare_repaint():
    with Terminal(BARE) as terminal:
        terminal.wait_for("Log")
        terminal.settle(0.5)
        repaints = []
        for _ in range(30):
            terminal.type("x")
            repaints.append(terminal.settle())
    return [statistics.median(part) for part in zip(*repaints, strict=True)]


def _entered(terminal, line):
    terminal.type(line)
    terminal.settle()
    terminal.type("\r")
    return terminal.settle()


def enters(fight):
    """Seconds and bytes for each of many attacks, and the bytes sent while idle afterwards."""
    copy = shutil.copy(fight, fight.with_stem("played"))
    with Terminal(plays(copy)[0]) as terminal:
        terminal.wait_for("/9000")
        _entered(terminal, "start")
        _entered(terminal, "\x15set all dice=program")
        steps = []
        for _ in range(SAMPLES):
            steps.append(_entered(terminal, "\x15force attack hero1"))
            assert "✗" not in terminal.text, terminal.text
        terminal.output = b""
        terminal.read(2)
        return steps, len(terminal.output)


def jumps(save, random):
    rounds = read_save(save)[0].fight.clock.round
    with Terminal([*TIERCE, "replay", save]) as terminal:
        terminal.wait_for("/9000")
        return [_entered(terminal, f"round {random.randint(1, rounds)}")[0] for _ in range(SAMPLES)]
