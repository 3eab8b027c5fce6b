"""Measurements of the screen with a map."""

from itertools import cycle, islice
from random import Random

from tests.benchmarks import screens
from tests.benchmarks.terminal import Terminal

SIDE = 60
F6, CLEAR_LINE = "\x1b[17~", "\x15"
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
WALKS = {
    "a move": ("move", [LEFT] * 3 + [DOWN] * 3 + [RIGHT] * 3 + [UP] * 3),
    "an attack": ("attack bandit1", [DOWN, RIGHT, LEFT, UP, UP, RIGHT, LEFT, DOWN]),
}


def encounter(folder, fighters):
    """The screen's encounter, with the sides face to face in a clearing among pillars and bad footing."""
    random = Random(1)

    def terrain(row, column):
        in_clearing = abs(row - SIDE // 2) < 6 and abs(column - SIDE // 2) < 6
        return "." if in_clearing else random.choices(".#~", (17, 1, 2))[0]

    rows = "\n".join("".join(terrain(row, column) for column in range(SIDE)) for row in range(SIDE))
    places = '"Hero 1" = "30ad se"\n"Bandit 1" = "30af nw"\nparty = "30aa se"\nfoes = "30ai nw"\n'
    path = folder / f"map-{fighters}.toml"
    without_map = screens.encounter(folder, fighters).read_text()
    path.write_text(f'{without_map}[map]\nterrain = """\n{rows}\n"""\n[map.place]\n{places}')
    return path


def cursor_keys(fight):
    """For each kind of line, the seconds for each of many arrow keys, and for a bare repaint."""
    found = {}
    for label, (line, arrows) in WALKS.items():
        with screens.Yardstick() as bare, Terminal(screens.plays(fight)[0]) as terminal:
            terminal.wait_for("/9000")
            for setting_up in ("order hero1 first", "start"):
                bare.enter(terminal, setting_up)
            terminal.type(CLEAR_LINE + line + F6)
            terminal.wait_for("+- zoom")
            terminal.settle()
            times = []
            for arrow in islice(cycle(arrows), screens.SAMPLES):
                bare.repaint()
                times.append(bare.timed(terminal, arrow)[0])
            found[label] = times, bare.figures[0]
    return found
