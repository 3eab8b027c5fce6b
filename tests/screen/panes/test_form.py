from tests.screen.terminal import on_screen, playing


@on_screen
async def test_the_form_and_the_command_line_stay_in_step(gate):
    async with playing(gate) as user:
        await user.type("start\n")
        await user.press("down", "enter", "right")
        assert user.line == "attack bandit2"
        while user.app.screen.form.field.name != "deceptive":
            await user.press("down")
        await user.press("right", "right", "left")
        assert user.line == "attack bandit2 deceptive=1"
        await user.press("escape", "backspace", "2", "down")
        await user.sees("‹ 2 ›")
        await user.press("enter")
        await user.sees("vs 11 (Rapier 15, deceptive -4)")


@on_screen
async def test_a_whole_attack_takes_only_the_mouse(gate):
    async with playing(gate) as user:
        await user.click("start ")
        await user.click("attack ")
        await user.click("Bandit 3  ")
        assert user.line == "attack bandit3"
        await user.click("do it")
        await user.click("none")
        await user.sees("Ana thrusts at Bandit 3")
        assert user.view.up == "Bandit 1"
        await user.click("undo")
        assert user.view.up == "Ana"


@on_screen
async def test_the_arrows_change_what_is_added_to_dice(gate):
    async with playing(gate) as user:
        await user.type("start\ndamage bandit2 2d")
        await user.press("down")
        while user.app.screen.form.field.value != "2d":
            await user.press("down")
        await user.press("right", "right")
        assert "2d+2" in user.line
        await user.press("left", "left", "left")
        assert "2d-1" in user.line
