"""The widget under every pane: it paints rows of spans, and sends the terminal only the rows that changed."""

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tierce.screen.spans import Ink, Row, spread


def _inks(dark: bool) -> dict[Ink, Style]:
    def pick(on_dark: str, on_light: str) -> str:
        return on_dark if dark else on_light

    dim = pick("#9aa0aa", "#5c6370")
    return {
        "": Style(),
        "dim": Style(color=dim),
        "bold": Style(bold=True),
        "accent": Style(color=pick("#7fc1ff", "#0550ae"), bold=True),
        "good": Style(color=pick("#7bd88f", "#1a7332")),
        "warning": Style(color=pick("#f2c96d", "#875a00")),
        "bad": Style(color=pick("#ff8a8a", "#b3131f")),
        "secret": Style(color=pick("#d2a8ff", "#7333c2"), italic=True),
        "chosen": Style(reverse=True, bold=True),
        "chip": Style(color=pick("#7fc1ff", "#0550ae")),
        "struck": Style(color=dim, strike=True),
    }


class Pane(Widget):
    """Subclasses give `paint`. The pane shows its rows from `top`, and scrolls with the wheel."""

    ALLOW_SELECT = False
    auto_links = False

    def __init__(self, title: str = "") -> None:
        super().__init__()
        self.top = 0
        self.rows: list[Row] = []
        self._drawn: list[list[tuple[str, Ink]]] = []
        self._labels = ("", "")
        self._painted_for = Size()
        self._inks: dict[Ink, Style] | None = None
        self.label(title)

    def paint(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def footnote(self, above: int, below: int) -> str:
        """What the bottom border says, given how many rows are out of sight."""
        return " ".join(filter(None, (f"↑ {above}" * bool(above), f"↓ {below} more" * bool(below))))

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
        if self._inks is None:  # Textual works a widget's style out afresh each time it is asked
            base = self.rich_style
            self._inks = {ink: base + style for ink, style in _inks(self.app.current_theme.dark).items()}
        inks, row = self._inks, self.rows[y] if y < len(self.rows) else []
        return Strip(Segment(span.text, inks[span.ink]) for span in row).adjust_cell_length(self.size.width, inks[""])

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._inks = None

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
                    span.click()
                return

    def on_mouse_scroll_down(self) -> None:
        self.scroll_rows(2)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_rows(-2)


class Strap(Pane):
    """A single row whose content is set from outside."""

    def __init__(self) -> None:
        super().__init__()
        self.left: Row = []
        self.right: Row = []

    def show(self, left: Row, right: Row | None = None) -> None:
        self.left, self.right = left, right or []
        self.repaint()

    def paint(self, width: int, height: int) -> list[Row]:
        return [spread(self.left, self.right, width)]
