from tests.screen.terminal import on_screen, playing


@on_screen
async def test_in_a_crowd_the_fighter_who_is_up_stays_in_sight(gate):
    async with playing(gate) as user:
        await user.type("add Bandit count=96\nstart\n" + "p\n" * 60)
        assert user.view.up == "Bandit 60"
        assert any(row.startswith("│▶") and "Bandit 60" in row for row in user.rows)
