from tests.screen.terminal import on_screen, playing
from tierce_saves.library import saved_fights


@on_screen
async def test_a_fight_resumes_at_its_open_question(gate, tmp_path):
    async with playing(gate, save=tmp_path / "s.toml") as user:
        await user.type("start\nattack b1 @ 10\n")
    async with playing(tmp_path / "s.toml", seed=None) as user:
        await user.sees("Ana hits Bandit 1")
        await user.type("none @ [5]\n")
        assert user.fighter("Bandit 1").health == (7, 13)


@on_screen
async def test_a_fight_that_was_only_looked_at_leaves_no_save():
    async with playing("gurps-duel") as user:
        await user.type("help\n")
        assert len(saved_fights()) == 1
    assert saved_fights() == []
