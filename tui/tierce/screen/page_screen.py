"""A page over the screen: help, a sheet, advice, the start menu. Typing narrows it, and Enter takes the marked row."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from tierce_engine.words import fold, plain
from tierce_table.messages import Page
from tierce_table.transcript import percent

from tierce.screen.pane import Pane, Strap
from tierce.screen.spans import Row, Span, bar, fit, wrap
from tierce_table import messages


class PagePane(Pane):
    def __init__(self, page: Page, pick: Callable[[str], object]) -> None:
        super().__init__(page.title)
        self.page, self.pick = page, pick
        self.wanted = ""
        self.at: int | None = None
        self._follow = False
        self._spots: list[int] = []  # the row on which each choice begins

    def _found(self, section: messages.Section) -> list[messages.Row]:
        wanted = fold(self.wanted)
        return [row for row in section.rows if wanted in fold(row.label) or wanted in fold(row.text)]

    @property
    def choices(self) -> list[messages.Row]:
        return [row for section in self.page.sections for row in self._found(section) if row.typed]

    def narrow(self, wanted: str) -> None:
        self.wanted, self.top = wanted, 0
        labels = [fold(row.label) for row in self.choices]
        best = next((n for n, label in enumerate(labels) if label.startswith(fold(wanted))), 0)
        self.at, self._follow = best if labels else None, True
        self.repaint()

    def move(self, step: int) -> None:
        """Go to the next choice, or scroll when that is still out of sight."""
        height = self.size.height
        in_sight = [n for n, spot in enumerate(self._spots) if self.top - 1 <= spot <= self.top + height]
        following = (
            self.at + step if self.at in in_sight and self.at is not None else next(iter(in_sight[::step]), None)
        )
        if following in in_sight:
            self.at, self._follow = following, True
            self.repaint()
        else:
            self.scroll_rows(step)

    def paint(self, width: int, height: int) -> list[Row]:
        rows: list[Row] = []
        self._spots = []
        for section in self.page.sections:
            found = self._found(section)
            if self.wanted and not found and fold(self.wanted) not in fold(section.text):
                continue
            rows += [[]] * bool(rows) + (wrap([Span(section.heading, "accent")], width) if section.heading else [])
            for text in section.text.splitlines():
                rows += [[Span(text)]] if cell_len(text) <= width else wrap([Span(text)], width)
            column = min(width // 2 - 4, max((cell_len(row.label) for row in section.rows), default=0))
            for row in found:
                lines = self._row(row, column, width, bool(row.typed) and len(self._spots) == self.at)
                if row.typed:
                    if self._follow and len(self._spots) == self.at:
                        self.keep_in_sight(max(0, len(rows) - 1), len(rows) + len(lines) - 1, height)
                    self._spots.append(len(rows))
                rows += lines
        self._follow = False
        return rows or [[Span("Nothing matches.", "dim")]]

    def _row(self, row: messages.Row, column: int, width: int, marked: bool) -> list[Row]:
        click = partial(self.pick, row.typed) if row.typed else None
        label = fit(row.label, max(column, cell_len(row.label)))
        spans = [
            Span("▸ " if marked else "  ", "accent"),
            Span(label, "chosen" if marked else "chip" if click else "bold", click),
        ]
        if row.percent is not None:
            spans += [Span(f"  {percent(row.percent):>4} "), Span(bar(row.percent / 100, 10), "good")]
        return wrap([*spans, Span(f"  {row.text}", "", click)], width, column + 4)


class PageScreen(Screen[str]):
    """Closes with the chosen row's `typed`, or with nothing. A `menu` opens with its first row marked."""

    ALLOW_SELECT = False

    def __init__(self, page: Page, *, menu: bool = False) -> None:
        super().__init__()
        self.pane, self.hints = PagePane(page, self.chose), Strap()
        self.pane.at = 0 if menu else None
        self.leaving = "Esc back"

    def compose(self) -> ComposeResult:
        yield self.pane
        yield self.hints

    def on_mount(self) -> None:
        self.draw_hints()

    def show(self, page: Page) -> None:
        self.pane.page = page
        self.pane.label(page.title)
        self.pane.repaint()

    def chose(self, typed: str) -> None:
        if self.is_active:
            self.dismiss(typed)

    def leave(self) -> None:
        self.chose("")

    def draw_hints(self) -> None:
        wanted = [Span(" find: ", "dim"), Span(f"{self.pane.wanted}▏", "bold")]
        keys = [Span(" ↑↓ move   Enter choose   type to find", "dim")]
        self.hints.show(wanted if self.pane.wanted else keys, [Span(f"{self.leaving} ", "chip", self.leave)])

    def on_paste(self, event: events.Paste) -> None:
        self.pane.narrow(self.pane.wanted + plain(event.text)[:500])
        self.draw_hints()

    def take_key(self, event: events.Key) -> bool:
        pane, key = self.pane, event.key
        if key in ("up", "down", "tab", "shift+tab"):
            pane.move(1 if key in ("down", "tab") else -1)
        elif key in ("pageup", "pagedown", "home", "end"):
            pane.scroll_rows(
                {"pageup": 1 - pane.size.height, "pagedown": pane.size.height - 1, "home": -(10**6)}.get(key, 10**6)
            )
        elif key == "enter":
            self.entered()
        elif key == "escape" and not pane.wanted:
            self.chose("")
        elif key in ("escape", "backspace"):
            pane.narrow(pane.wanted[:-1] if key == "backspace" else "")
        elif event.is_printable and event.character:
            pane.narrow(pane.wanted + event.character)
        else:
            return False
        self.draw_hints()
        return True

    def entered(self) -> None:
        pane = self.pane
        self.chose(pane.choices[pane.at].typed if pane.at is not None and pane.at < len(pane.choices) else "")
