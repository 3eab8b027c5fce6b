"""The widget under every pane: it paints rows of spans, and sends the terminal only the rows that changed."""

from collections.abc import Callable

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tierce.panes.spans import SpanRow
from tierce.themes import StyleName, text_styles


class Pane(Widget):
    """Subclasses give `paint`. The pane shows its rows from `top`, and scrolls with the wheel."""

    ALLOW_SELECT = False
    auto_links = False

    def __init__(self, title: str = "") -> None:
        super().__init__()
        self.top = 0
        self.hint = ""  # for the bottom border
        self.rows: list[SpanRow] = []
        self._drawn: list[list[tuple[str, StyleName]]] = []
        self._labels = ("", "")
        self._painted_for = Size()
        self._text_styles: dict[StyleName, Style] | None = None
        self.label(title)

    def paint(self, width: int, height: int) -> list[SpanRow]:
        raise NotImplementedError

    def footnote(self, above: int, below: int) -> str:
        """What the bottom border says, given how many rows are out of sight."""
        return "  ".join(filter(None, (self.hint, f"↑ {above}" * bool(above), f"↓ {below} more" * bool(below))))

    def label(self, title: str | None = None, subtitle: str | None = None) -> None:
        old_title, old_subtitle = self._labels
        if title is not None and title != old_title:
            self.border_title = Content(title)
        if subtitle is not None and subtitle != old_subtitle:
            self.border_subtitle = Content(subtitle)
        self._labels = (old_title if title is None else title, old_subtitle if subtitle is None else subtitle)

    def repaint(self, *, on_screen: bool = True) -> None:
        width, height = self._painted_for = self.size
        if width < 4 or height < 1:
            self.rows, self._drawn = [], []
            return
        rows = self.paint(width, height)
        self.top = max(0, min(self.top, len(rows) - height))
        self.rows = rows[self.top : self.top + height]
        self.label(subtitle=self.footnote(self.top, len(rows) - self.top - len(self.rows)))
        old, self._drawn = self._drawn, [[span[:2] for span in row] for row in self.rows]
        stale = [y for y in range(max(len(old), len(self._drawn))) if old[y : y + 1] != self._drawn[y : y + 1]]
        if stale and on_screen:
            self.refresh(*(Region(0, y, width, 1) for y in stale))

    def keep_in_sight(self, first: int, last: int, height: int) -> None:
        self.top = min(max(self.top, last + 1 - height), first)

    def scroll_rows(self, rows: int) -> None:
        self.top += rows
        self.repaint()

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.size != self._painted_for:  # the first frame comes before the Resize event, and must not be blank
            self.repaint(on_screen=False)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        if self._text_styles is None:  # Textual works a widget's style out afresh each time it is asked
            base = self.rich_style
            self._text_styles = {name: base + style for name, style in text_styles(self.app.theme_variables).items()}
        styles, row = self._text_styles, self.rows[y] if y < len(self.rows) else []
        segments = (Segment(span.text, styles[span.style]) for span in row)
        return Strip(segments).adjust_cell_length(self.size.width, styles[""])

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._text_styles = None

    def on_resize(self) -> None:
        self.repaint()

    def on_show(self) -> None:
        self.repaint()

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at is None or at.y >= len(self.rows):
            return
        x = 0
        for span in self.rows[at.y]:
            x += cell_len(span.text)
            if at.x < x:
                if span.click:
                    self.app.call_later(self._run_click, self.screen, span.click)
                return

    @staticmethod
    def _run_click(screen: Screen[object], click: Callable[[], object]) -> None:
        """In the app's queue, with the keys. A screen opened from here then returns its result before the next key."""
        if screen.is_active:
            click()

    def on_mouse_scroll_down(self) -> None:
        self.scroll_rows(2)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_rows(-2)
