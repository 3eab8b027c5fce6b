"""What the fight screen and the replay screen share: a heading, the three panes, and three rows below them."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.geometry import Region
from textual.widget import Widget

from tierce.app import TierceApp
from tierce.panes.base import Pane
from tierce.panes.encounter import EncounterPane, has_segments
from tierce.panes.log import LogPane
from tierce.panes.modifiers import ModifierPane
from tierce.panes.spans import Span, SpanRow, cut
from tierce.screens.base import BaseScreen
from tierce.widgets.command_line import CommandLine
from tierce.widgets.status_line import StatusLine
from tierce_engine.data.text import pick
from tierce_saves.save.log import Paragraph
from tierce_table.views.messages import Preview, View

_LEAST_LOG = 6  # rows, with its border
_LEAST_TOP = 12


class PaneLayout(BaseScreen[None]):
    app: TierceApp

    def __init__(self, view: View) -> None:
        super().__init__()
        self.view = view
        self.preview = Preview()
        self.messages: list[Span] = []
        self.heading, self.prompt, self.hints = StatusLine(), StatusLine(), StatusLine()
        self.encounter = EncounterPane(self.fighter_picked)
        self.modifiers = ModifierPane()
        self.log_pane = LogPane(self.older_log)
        self.line = CommandLine()
        self.prompt.left = [Span(">", "accent")]
        self.panes: dict[str, Pane] = {"log": self.log_pane, "encounter": self.encounter, "modifiers": self.modifiers}
        self._places: dict[Widget, Region] = {}

    def compose(self) -> ComposeResult:
        self.place_all()
        yield from self._places

    def take_paste(self, text: str) -> None:
        self.line.paste(text)

    def fighter_picked(self, name: str) -> None:
        """A fighter was clicked."""

    def older_log(self, paragraphs: int) -> Sequence[Paragraph]:
        raise NotImplementedError

    def below_panes(self, width: int, height: int) -> dict[Widget, Region]:
        """The screen's own widgets, placed upwards from the row above the command line."""
        raise NotImplementedError

    def place_all(self) -> None:
        """Give every widget its region. Styles are touched only where one has moved, since that costs a layout."""
        width, height = self.app.size
        own = self.below_panes(width, height)
        body = max(0, min(region.y for region in own.values() if region.area) - 1)
        places: dict[Widget, Region] = {
            self.heading: Region(1, 0, width - 2, 1),
            **self.pane_regions(width, body),
            **own,
            self.prompt: Region(1, height - 2, 4, 1),
            self.line: Region(3, height - 2, width - 4, 1),
            self.hints: Region(1, height - 1, width - 2, 1),
        }
        for widget, region in places.items():
            if self._places.get(widget) != region:
                widget.display = region.width > 0 and region.height > 0
                widget.styles.offset = region.offset
                widget.styles.width, widget.styles.height = max(0, region.width), max(0, region.height)
        self._places = places

    def pane_regions(self, width: int, body: int) -> dict[Widget, Region]:
        """Where each pane goes in the `body` rows below the heading. An empty region hides a pane."""
        left = width * 11 // 20
        wanted = len(self.view.fighters) + 2 + has_segments(self.view)
        if wanted > body - _LEAST_LOG and body >= 18:  # the fighters get the whole height of their column
            top = body // 2
            return {
                self.encounter: Region(0, 1, width // 2, body),
                self.modifiers: Region(width // 2, 1, width - width // 2, top),
                self.log_pane: Region(width // 2, 1 + top, width - width // 2, body - top),
            }
        roomy = min(wanted + 2 * has_segments(self.view), body - _LEAST_LOG)
        top = max(wanted, roomy, _LEAST_TOP, min(body // 2, 20))
        top = body if body - top < 3 else top
        return {
            self.encounter: Region(0, 1, left, top),
            self.modifiers: Region(left, 1, width - left, top),
            self.log_pane: Region(0, 1 + top, width, body - top),
        }

    def on_resize(self) -> None:
        self.place_all()
        self.draw_heading()

    def draw(self) -> None:
        self.place_all()
        self.draw_heading()
        self.encounter.show(self.view)
        self.draw_modifiers()
        self.log_pane.show(self.view, self.messages)

    def draw_modifiers(self) -> None:
        self.modifiers.show(self.view, self.preview)

    def draw_heading(self) -> None:
        view, roomy = self.view, self.app.size.width >= 100
        left: SpanRow = [Span(view.clock, "bold")]
        if view.seat:
            left.append(Span(f" · {view.seat}", "secret"))
        if view.present:
            left.append(Span(f" · here: {', '.join(view.present)}", "dim"))
        left.append(Span(f" · {view.title}{f' · {view.game}' * roomy}", "dim"))
        right: SpanRow = [Span(view.status, "chosen" if view.awaited and not view.gm else "accent")]
        if view.coming and view.up:
            right.append(Span(f" · next: {view.coming[0].who}", "dim"))
        self.heading.show(left, cut(right, max(8, self.app.size.width - 4 - len(view.clock))))

    def scroll_pane(self, typed: str) -> None:
        """Scroll by a page, as in `encounter down`."""
        name, _, direction = typed.partition(" ")
        pane = pick(name or "log", self.panes, "pane")
        pages = pick(direction or "down", {"up": -1, "down": 1}, "direction")
        self.call_after_refresh(lambda: pane.scroll_rows(pages * max(1, pane.size.height - 1)))
