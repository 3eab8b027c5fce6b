"""How long one action takes to show on 8 seats, and what an idle seat gets.

Each seat is a real `tierce join` screen in a 120x40 pseudo-terminal.
"""

import os
import select
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tests.benchmarks.terminal import Terminal
from tierce_table.clients.socket import SocketClient
from tierce_table.hosting.folders import Ticket
from tierce_table.hosting.wire import SeatRequest

SEATS = 8
TIERCE = (sys.executable, "-m", "tierce")


class Figures(NamedTuple):
    seconds: float  # the median, from the game master's line until the last screen shows it
    slowest: float
    idle_bytes: int  # the most that any seat's terminal got in `idle` seconds


def _read(screens, seconds):
    ready = select.select([screen.fd for screen in screens], [], [], seconds)[0]
    return [screen.read(0) for screen in screens if screen.fd in ready]


def _settle(screens):
    while any(_read(screens, 0.3)):
        pass
    for screen in screens:
        screen.output = b""


def _one_attack(gm, screens):
    while question := gm.view().question:
        # A bare Enter does not answer for a connected player.
        refusal = gm.send(question.default or (question.answers[0].typed if question.answers else "roll")).refusal
        assert not refusal, refusal
    view = gm.view()
    side = next(row.side for row in view.fighters if row.name == view.up)
    foe = next(row.name for row in view.fighters if row.side != side and not row.out)
    _settle(screens)
    start, waiting = time.perf_counter(), screens
    refusal = gm.send(f'attack "{foe}"').refusal
    assert not refusal, refusal
    while waiting := [screen for screen in waiting if f"R{view.round} {view.up} " not in screen.text]:
        assert any(_read(waiting, 60)), waiting[0].text
    return time.perf_counter() - start


def measure(actions=11, idle=3.0):
    """Four players and four spectators watch a GURPS fight of twelve."""
    with ExitStack() as held:
        home = Path(held.enter_context(tempfile.TemporaryDirectory(dir="/tmp")))
        env = os.environ | {f"XDG_{name}_HOME": str(home) for name in ("DATA", "CONFIG", "STATE")}
        env |= {"TIERCE_SOCKETS": str(home)}
        command = [*TIERCE, "host", "gurps-ambush", "--table", "bench", "--seed", "1", "--foreground"]
        host = held.enter_context(subprocess.Popen(command, env=env, stdout=subprocess.PIPE))
        held.callback(host.terminate)
        assert host.stdout.readline()
        gm = held.enter_context(closing(SocketClient(Ticket.read(home / "tierce/tables/bench/gm.ticket"))))
        players = [row.name for row in gm.view().fighters if row.player]
        screens = []
        for who in (players + ["spectator"] * SEATS)[:SEATS]:
            ticket = gm.ask(lambda n, who=who: SeatRequest(n, who)).enrolled.ticket
            screens.append(held.enter_context(Terminal([*TIERCE, "join", "--ticket", ticket], env=env)))
            screens[-1].wait_for("Encounter")
            _read(screens, 0)
        gm.send("start")
        times = [_one_attack(gm, screens) for _ in range(actions)]
        _settle(screens)
        end = time.perf_counter() + idle
        while (left := end - time.perf_counter()) > 0:
            _read(screens, left)
        return Figures(median(times), max(times), max(len(screen.output) for screen in screens))
