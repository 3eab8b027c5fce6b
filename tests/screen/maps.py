"""The small game of `tests/engine/space/maps.py` on screen, and the mouse by hexes."""

from textual import events

from tests.screen.terminal import running
from tierce.opening import fight_screen
from tierce_engine.space.hexes import Hex


def on_a_map(fight, size=(80, 24)):
    return running(lambda app: fight_screen(app, fight.table.journal), size)


def offset_of(user, name, across=2, down=0):
    """Of the middle of a hex's upper line, unless told otherwise."""
    pane, hex = user.app.screen.map_pane, Hex.named(name)
    assert pane.display and pane.window.holds(hex), user.text
    x, y = pane.window.corner(hex)
    return pane.content_region.x + x + across, pane.content_region.y + y + down


def shown_in(user, name):
    """The two lines inside an outlined hex."""
    x, y = offset_of(user, name, 1)
    return user.rows[y][x : x + 3], user.rows[y + 1][x : x + 3]


async def drag(user, *names, **within):
    """Press the button in the first hex and let it go in the last. With one hex, that is a click."""
    steps = [
        (events.MouseDown, names[0]),
        *((events.MouseMove, name) for name in names[1:]),
        (events.MouseUp, names[-1]),
    ]
    for kind, (x, y) in [(kind, offset_of(user, name, **within)) for kind, name in steps]:
        user.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await user.settle()
