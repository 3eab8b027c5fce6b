import asyncio
from threading import Event

from tests.screen.terminal import on_screen, playing
from tierce_engine.data.errors import Refusal


@on_screen
async def test_practice_fights_run_from_the_screen_and_leave_the_fight_alone(gate):
    async with playing(gate, (100, 50)) as user:
        before = user.view
        await user.type("simulate 20\n")
        await user.sees("plain")
        await user.press("escape")
        assert user.view == before


@on_screen
async def test_leaving_the_page_stops_the_practice_fights(gate, monkeypatch):
    stopped = Event()

    def simulate(practice, fights, jobs, progress, cancelled):
        progress(7)
        while not cancelled():
            stopped.wait(0.01)
        stopped.set()
        raise Refusal("Stopped.")

    monkeypatch.setattr("tierce_table.simulation.simulate", simulate)
    async with playing(gate) as user:
        await user.type("simulate 50\n")
        await user.sees("7 of 50")
        assert not stopped.is_set()
        await user.press("escape")
        assert await asyncio.to_thread(stopped.wait, 30)
