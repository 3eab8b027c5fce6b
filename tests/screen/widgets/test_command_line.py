from tests.screen.terminal import on_screen, playing


@on_screen
async def test_tab_completes_and_up_recalls(gate):
    async with playing(gate) as user:
        await user.type("star")
        await user.press("tab", "enter")
        await user.type("evalu")
        await user.press("tab", "tab", "tab")
        assert user.line == "evaluate bandit2 "
        await user.press("escape", "up")
        assert user.line == "start "


@on_screen
async def test_enter_does_not_overtake_a_paste(gate):
    async with playing(gate) as user:
        user.post_paste("injure ana 2")
        await user.press("enter")
        assert user.fighter("Ana").health == (9, 11)
