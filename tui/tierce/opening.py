"""Making the start, fight and replay screens. Each is handed functions that open the others, so none imports another.

These are calls and not Textual messages, since the keys typed next would overtake a message.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual.screen import Screen

from tierce.app import TierceApp
from tierce.screens.fight.commands import handlers
from tierce.screens.fight.screen import FightScreen
from tierce_saves import library
from tierce_saves.save.journal import Journal
from tierce_saves.save.opening import read_save
from tierce_table.clients.interface import Client
from tierce_table.clients.local import LocalClient

if TYPE_CHECKING:
    from tierce_table.replay import Replay


def start_screen(app: TierceApp) -> Screen[Any]:
    from tierce.screens.start import StartScreen

    def play(name: str) -> None:
        _open_fight(app, *library.open_fight(name, None, None, autosave=True))

    def replay(path: Path) -> None:
        from tierce_table.replay import Replay

        journal, app.notices = read_save(path)
        _open_replay(app, Replay(journal))

    return StartScreen(app.take_notices(), play, replay)


def fight_screen(app: TierceApp, journal: Journal) -> FightScreen:
    """The game master's screen for a fight in this process."""
    return seat_screen(app, LocalClient.open(journal, app.settings.dice))


def seat_screen(app: TierceApp, client: Client) -> FightScreen:
    def open_seat(other: Client) -> None:
        app.push_screen(seat_screen(app, other))

    return FightScreen(client, handlers(open_seat, partial(_open_replay, app)))


def replay_screen(app: TierceApp, replay: "Replay") -> Screen[Any]:
    from tierce.screens.replay import ReplayScreen

    def play_on() -> None:
        journal = replay.play_on()
        _open_fight(app, journal, [f"Playing on in a new save, {journal.name}"])

    return ReplayScreen(replay, play_on)


def _open_fight(app: TierceApp, journal: Journal, notices: Sequence[str]) -> None:
    app.notices = list(notices)
    app.push_screen(fight_screen(app, journal))


def _open_replay(app: TierceApp, replay: "Replay") -> None:
    app.push_screen(replay_screen(app, replay))
