from tests.screen.terminal import on_screen, playing


@on_screen
async def test_the_log_scrolls_back_to_its_first_entry(gate):
    async with playing(gate) as user:
        await user.type("note the first thing\nstart\n" + "p\n" * 80)
        assert "the first thing" not in user.text
        await user.press(*["pageup"] * 40)
        await user.sees("the first thing")
