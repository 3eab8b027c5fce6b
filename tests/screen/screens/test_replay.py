import pytest

from tests.screen.terminal import on_screen, running
from tierce.opening import replay_screen
from tierce_engine.turns.play import Play
from tierce_saves.library import open_fight, saved_fights
from tierce_saves.save.opening import read_save
from tierce_table.replay import Replay
from tierce_table.seats import GM
from tierce_table.table import Table

LINES = (
    "start", "attack b1 @ 10", "none @ [5]", "feint ana @ 5 14", "note a trap is set", "pass", "pass",
    "attack b2 @ 16", "undo", "attack b3; none @ 10 [3]", "pass", "pass", "pass",
)  # fmt: skip


@pytest.fixture
def save(gate, tmp_path):
    table = Table(open_fight(str(gate), 1, tmp_path / "save.toml", autosave=False)[0])
    for line in LINES:
        assert not table.send(GM, line).refusal
    table.journal.close()
    return tmp_path / "save.toml"


def replaying(save):
    return running(lambda app: replay_screen(app, Replay(read_save(save)[0])))


@on_screen
async def test_replay_steps_by_action_turn_and_round_without_running_the_rules(save, monkeypatch):
    monkeypatch.setattr(Play, "__init__", lambda *args: pytest.fail("the rules were run"))
    async with replaying(save) as user:
        await user.press("right", "right")
        assert user.fighter("Bandit 1").health == (7, 13)
        await user.press("left")
        assert user.fighter("Bandit 1").health == (13, 13)
        await user.press("down", "down", "down")
        assert user.view.up == "Bandit 3"
        await user.press("shift+right")
        assert (user.view.round, user.view.up) == (2, "Ana")
        await user.press("end")
        assert (user.view.round, user.fighter("Bandit 3").health) == (3, (11, 13))
        await user.press("shift+left")
        assert (user.view.round, user.view.up) == (2, "Ana")
        await user.press("home")
        assert user.view.round == 0


@on_screen
async def test_replay_jumps_to_a_round_and_searches_the_log(save):
    async with replaying(save) as user:
        await user.type("round 2\n")
        assert user.view.round == 2
        await user.type("find TRAP\n")
        assert (user.view.round, user.view.log[-1].text) == (1, "Note: a trap is set")
        await user.type("round 9\n")
        await user.sees("This fight has 3 rounds")


@on_screen
async def test_a_players_replay_shows_a_feint_as_a_miss_and_passes_over_secret_steps(save):
    async with replaying(save) as user:
        await user.press("right", "right", "right")
        assert "feints at Ana" in user.prose
        await user.press("tab")
        assert "feint" not in user.view.log[-1].text
        assert "miss" in user.view.log[-1].text
        await user.press("right")
        assert user.view.up == "Bandit 3"
        await user.type("find trap\n")
        await user.sees("The log has no 'trap'")


@on_screen
async def test_autoplay_runs_to_the_end(save):
    async with replaying(save) as user:
        await user.type("play 16\n")
        await user.sees("Round 3")
        await user.sees("Space play")


@on_screen
async def test_playing_on_starts_a_new_save_and_leaves_the_old_one_alone(save):
    before = save.read_bytes()
    async with replaying(save) as user:
        await user.type("round 2\ncontinue\n")
        await user.type("attack b2; none @ 10 [6]\n")
    (new,) = saved_fights()
    health = {one.name: one.status.hp for one in read_save(new.path)[0].fight.fighters.values()}
    assert health == {"Ana": 11, "Bandit 1": 7, "Bandit 2": 5, "Bandit 3": 13}
    assert save.read_bytes() == before
