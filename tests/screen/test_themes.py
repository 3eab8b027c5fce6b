from textual.color import Color

from tests.screen.terminal import on_screen, playing


def colour_of(user, text):
    strips = user.app.screen._compositor.render_strips()
    return next(segment.style.color for strip in strips for segment in strip if text in segment.text)


@on_screen
async def test_the_panes_take_their_colours_from_whichever_theme_is_chosen(gate):
    async with playing(gate) as user:
        for name in sorted(user.app.available_themes):
            await user.type(f"theme {name}\n")
            assert user.app.theme == name
            wanted = Color.parse(user.app.get_css_variables()["text-success"])
            assert colour_of(user, "▆") == wanted.rich_color, name
