"""Measurements of the real screen in a pseudo-terminal."""

import os
import shutil
import statistics
import sys
import time
from pathlib import Path
from random import Random

from tests.benchmarks.terminal import Terminal
from tierce_saves.library import open_fight
from tierce_saves.save.opening import read_save, start_save
from tierce_table.seats import GM
from tierce_table.table import Table

BARE = [sys.executable, Path(__file__).with_name("bare.py")]
TIERCE = [sys.executable, "-m", "tierce"]
SAMPLES = 80
QUIET = 0.12  # seconds of silence that count as settled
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


class Yardstick(Terminal):
    """The bare app, repainted once beside each measured step, so that both meet the same load."""

    def __init__(self):
        super().__init__(BARE)
        self.wait_for("Log")
        self.settle(0.5)
        self.repaints, self.random = [], Random(1)

    def timed(self, terminal, key):
        # Textual paints on a 60 Hz timer, and keys at a fixed pace would always meet it at the same phase.
        time.sleep(self.random.random() / 60)
        terminal.type(key)
        return terminal.settle(QUIET)

    def repaint(self):
        self.repaints.append(self.timed(self, "x"))

    def enter(self, terminal, line):
        """Seconds and bytes from the Enter after a line to the settled screen."""
        terminal.type(line)
        self.repaint()
        terminal.settle(QUIET)
        return self.timed(terminal, "\r")

    @property
    def figures(self):
        """The median repaint, in seconds and bytes."""
        return [statistics.median(part) for part in zip(*self.repaints, strict=True)]


def bare_repaint():
    with Yardstick() as bare:
        for _ in range(SAMPLES):
            bare.repaint()
        return bare.figures


def enters(fight):
    """Seconds and bytes for each of many attacks, the same for a bare repaint, and the bytes sent while idle."""
    copy = shutil.copy(fight, fight.with_stem("played"))
    os.sync()  # or the first steps would wait for the copy to reach the disk
    with Yardstick() as bare, Terminal(plays(copy)[0]) as terminal:
        terminal.wait_for("/9000")
        bare.enter(terminal, "start")
        steps = []
        for _ in range(SAMPLES):
            steps.append(bare.enter(terminal, "\x15force attack hero1"))
            assert "✗" not in terminal.text, terminal.text
        terminal.output = b""
        terminal.read(2)
        return steps, bare.figures, len(terminal.output)


def jumps(save):
    """Seconds for each of many jumps to a random round, and for a bare repaint."""
    rounds, random = read_save(save)[0].fight.clock.round, Random(1)
    with Yardstick() as bare, Terminal([*TIERCE, "replay", save]) as terminal:
        terminal.wait_for("/9000")
        return [bare.enter(terminal, f"round {random.randint(1, rounds)}")[0] for _ in range(SAMPLES)], bare.figures[0]
