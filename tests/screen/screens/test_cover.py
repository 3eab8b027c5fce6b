from tests.screen.terminal import on_screen, playing


@on_screen
async def test_the_cover_hides_everything_until_a_key(gate):
    async with playing(gate) as user:
        await user.press("f4")
        assert "Bandit" not in user.text
        await user.press("x")
        assert "Bandit" in user.text
        assert user.line == ""
