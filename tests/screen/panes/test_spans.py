from tests.screen.terminal import on_screen, playing


@on_screen
async def test_names_and_notes_are_shown_as_plain_text(gate):
    async with playing(gate, (120, 40)) as user:
        await user.type('set ana name="[/]李[b]"\nnote ')
        await user.paste("[red]x \x1b[2J @click")
        await user.type("\nstart\nattack b1 @ 10\n")
        await user.sees("[/]李[b] hits Bandit 1")
        assert "[red]x [2J @click" in user.prose
        assert "\x1b" not in user.text
