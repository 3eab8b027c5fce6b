from tests.screen.terminal import on_screen, playing


@on_screen
async def test_twelve_fighters_fit_the_smallest_screen_and_survive_resizing():
    async with playing("gurps-ambush") as user:
        await user.type("start\nattack")
        for size in ((160, 50), (30, 8), (80, 24)):
            await user.pilot.resize_terminal(*size)
            await user.settle()
        assert len(user.view.fighters) == 12
        assert all(row.name in user.text for row in user.view.fighters)
        assert all(title in user.text for title in ("Encounter", "Modifiers", "Log"))
        assert user.line == "attack"
