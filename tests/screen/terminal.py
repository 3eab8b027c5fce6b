"""Drives the real app by keys and mouse, and reads its screen as text."""

import asyncio
import functools
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events
from textual.keys import _character_to_key

from tierce.app import TierceApp
from tierce.opening import fight_screen, start_screen
from tierce_saves.library import open_fight

BLOCK = """Dock Brute
ST 14; DX 11; IQ 9; HT 12.
Will 10; Per 10; Speed 5.75; Dodge 8; Move 5.
Club (12): 2d+1 crushing. Reach 1.
Skills: Broadsword-12.
"""


def on_screen(test):
    """Run an async test, with no pytest plug-in."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


class User:
    def __init__(self, app, pilot):
        self.app, self.pilot, self.keys_pressed = app, pilot, 0

    def post(self, key):
        """Queue a key without waiting for the screen, as a fast typist does."""
        self.keys_pressed += 1
        character = key if len(key) == 1 else None
        self.app.post_message(events.Key(_character_to_key(key) if character else key, character))

    async def settle(self):
        for _ in range(2):
            await self.pilot.pause(0.001)

    async def press(self, *keys):
        for key in keys:
            self.post(key)
        await self.settle()

    async def type(self, text):
        """Type text, with a line break for Enter."""
        await self.press(*("enter" if character == "\n" else character for character in text))

    def post_paste(self, text):
        self.app.post_message(events.Paste(text))

    async def paste(self, text):
        self.post_paste(text)
        await self.settle()

    async def fill(self, key, text):
        """On a sheet, go to a key's row and type."""
        screen = self.app.screen
        place = [field.key for field in screen.form.fields].index(key)
        await self.press(*["down"] * ((place - screen.pane.at) % len(screen.form.fields)))
        await self.type(text)

    async def sees(self, text):
        """Wait until the screen shows this, as it may after a preview's short delay."""
        for _ in range(500):
            if text in self.text or text in self.prose:
                return True
            await self.pilot.pause(0.02)
        raise AssertionError(f"{text!r} never appeared on:\n{self.text}")

    async def click(self, text):
        """Click the lowest place where the text stands."""
        await self.sees(text)
        y, row = [(y, row) for y, row in enumerate(self.rows) if text in row][-1]
        await self.pilot.click(offset=(cell_len(row[: row.index(text)]) + 1, y))
        await self.settle()

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def prose(self):
        """The screen without borders or line breaks, to find a sentence that has wrapped."""
        return " ".join(self.text.replace("│", " ").split())

    @property
    def view(self):
        return self.app.screen.view

    @property
    def line(self):
        return self.app.screen.line.value

    def fighter(self, name):
        assert hasattr(self.app.screen, "view"), self.text
        rows = {row.name: row for row in self.view.fighters}
        assert name in rows, self.text
        return rows[name]


@asynccontextmanager
async def running(first, size=(80, 24), **options):
    app = TierceApp(first, **options)
    async with app.run_test(size=size) as pilot:
        user = User(app, pilot)
        await user.settle()
        yield user


def playing(fight, size=(80, 24), seed=1, save=None):
    journal, notices = open_fight(str(fight), seed, save, autosave=True)
    return running(lambda app: fight_screen(app, journal), size, notices=notices)


def at_the_start(size=(80, 24)):
    return running(start_screen, size)
