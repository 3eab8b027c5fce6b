from tests.screen.terminal import on_screen, playing


@on_screen
async def test_the_modifier_pane_shows_the_arithmetic_of_the_roll_being_typed(gate):
    async with playing(gate, (120, 40)) as user:
        await user.type("start\nmod -1 dim light\nattack b1 deceptive=1")
        await user.sees("12 (74%)")  # 15 - 2 - 1, and 160 of 216 rolls are 12 or less
        assert "Rapier 15" in user.text
        assert "deceptive -2" in user.text
        assert "-1 dim light: everyone's attack" in user.prose
        assert "8 (26%)" in user.text  # Parry 9 - 1


@on_screen
async def test_the_modifier_pane_shows_which_roll_each_value_will_fill(gate):
    async with playing(gate, (160, 40)) as user:
        await user.type("start\nattack b1 @ ana:16 b1:9")
        await user.sees("Bandit 1:9 → no roll · will go unused")
        assert "Ana:16 → Ana " in user.text
