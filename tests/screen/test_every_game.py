from random import Random

import pytest

from tests.screen.terminal import on_screen, playing
from tierce.screens.fight.screen import FightScreen
from tierce_engine.api.plugins import load_ruleset
from tierce_saves.save.opening import read_save
from tierce_table.contract import random_line

GAMES = ("gurps", "hero", "sagatafl")
SAMPLES = [name for game in GAMES for name in load_ruleset(game).samples()]
KEYS = (
    *["enter", "down", "right"] * 6, *["up", "left", "tab", "escape", "backspace"] * 2, *"aafp b123=;@:[]\"é ",
    "f1", "f2", "f3", "f4", "ctrl+p", "ctrl+z", "ctrl+y", "ctrl+n", "ctrl+w", "ctrl+c", "pageup", "pagedown", "home",
    "end", "shift+tab", "shift+down", "ctrl+down", "delete",
)  # fmt: skip
SIZES = ((80, 24), (160, 50), (100, 30), (60, 18), (20, 6), (3, 2))


@pytest.mark.parametrize("sample", SAMPLES)
@on_screen
async def test_each_sample_plays_to_its_end_on_screen(sample):
    async with playing(sample) as user:
        await user.type("start\nauto all feinting\n")
        for _ in range(100):
            if user.view.over:
                break
            await user.type("\n" if user.view.question else "go\n")
        await user.sees("The fight is over")
        assert len({row.side for row in user.view.fighters if not row.out}) <= 1


@pytest.mark.parametrize("game", GAMES)
@on_screen
async def test_random_keys_clicks_and_resizes_crash_nothing_and_leave_a_good_save(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    random, sample = Random(game), max(load_ruleset(game).samples().items(), key=lambda item: len(item[1]))[0]
    async with playing(sample, save=tmp_path / "save.toml") as user:
        table = user.app.screen.client.table
        monkeypatch.setattr(user.app, "exit", lambda *args: None)
        monkeypatch.setattr("tierce.screens.simulate.SimulateScreen._play", lambda self: None)
        await user.type("start\n")
        while user.keys_pressed < 3_000:
            await user.press(*random.choices(KEYS, k=40))
            width, height = user.app.size
            await user.pilot.click(offset=(random.randrange(width), random.randrange(height)))
            if random.random() < 0.3:
                await user.pilot.resize_terminal(*random.choice(SIZES))
            if random.random() < 0.5:  # random keys alone would seldom get deep into a fight
                await user.press(*["escape"] * 4)
                if isinstance(user.app.screen, FightScreen):
                    await user.type(random_line(table, random) + "\n")
            assert "ruleset failed" not in user.text
        live = table.journal.fight
    reopened, notices = read_save(tmp_path / "save.toml")
    assert (reopened.fight, notices) == (live, [])
    assert len(reopened.places) > 20
