"""A fighter's sheet as a form: one row for each key."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Footer

from tierce.panes.base import Pane
from tierce.panes.spans import Span, SpanRow, cut, fit, wrap
from tierce.screens.base import BaseScreen, bind
from tierce.widgets.command_line import CommandLine
from tierce.widgets.status_line import StatusLine
from tierce_engine.data.errors import TierceError
from tierce_table.views.messages import Reply, SheetForm


class SheetPane(Pane):
    def __init__(self, form: SheetForm, go_to: Callable[[int], object]) -> None:
        super().__init__(form.title)
        self.form, self.go_to = form, go_to
        self.values = [field.value for field in form.fields]
        self.problems: list[str] = []
        self.at, self.follow = 0, False
        self.hint = "Lists take commas; empty means the default"

    def paint(self, width: int, height: int) -> list[SpanRow]:
        rows = [row for note in self.form.notes for row in wrap([Span(f"· {note}", "warning")], width, 2)]
        column = max(len(field.key) for field in self.form.fields)
        problems = [row for text in self.problems for row in wrap([Span(f"✗ {text}", "bad")], width, 2)][: height // 2]
        for place, (field, value) in enumerate(zip(self.form.fields, self.values, strict=True)):
            here, click = place == self.at, partial(self.go_to, place)
            name = Span(f"{'▸' if here else ' '} {fit(field.key, column)}  ", "accent" if here else "", click)
            about = Span(f"{f'({field.default}) ' * bool(field.default)}{field.help}", "dim", click)
            lines = (
                wrap([name, Span(value, "bold", click)], width, column + 4) if value else [cut([name, about], width)]
            )
            if here and self.follow:
                self.keep_in_sight(len(rows), len(rows) + len(lines) - 1 + len(problems), height)
            rows += lines
        self.follow = False
        at = max(0, min(self.top + height - len(problems), len(rows)))
        return rows[:at] + problems + rows[at:]


class SheetScreen(BaseScreen[Reply]):
    """Closes with the reply of `accept`, which is given a value for each field. It stays open while that refuses."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("down,tab", "move(1)", "another key", "↑↓"),
        bind("up,shift+tab", "move(-1)"),
        bind("pagedown", "move(10)"),
        bind("pageup", "move(-10)"),
        bind("enter", "accept", "accept"),
        bind("escape", "close", "cancel"),
    ]

    def __init__(self, form: SheetForm, accept: Callable[[Sequence[str]], Reply]) -> None:
        super().__init__()
        self.form, self.accept = form, accept
        self.pane, self.about, self.line = SheetPane(form, self.go_to), StatusLine(), CommandLine()
        self.line.styles.margin = (0, 1)
        self.line.put(self.pane.values[0])
        self.go_to(0)
        self.pane.follow = not form.notes

    def compose(self) -> ComposeResult:
        yield from (self.pane, self.about, self.line, Footer())

    def go_to(self, place: int) -> None:
        pane = self.pane
        pane.values[pane.at] = self.line.value.strip()
        pane.at, pane.follow = place % len(pane.values), True
        field = self.form.fields[pane.at]
        self.line.put(pane.values[pane.at])
        self.line.select_all()
        self.line.placeholder = field.default or "type here"
        self.about.show([Span(f" {field.key}: ", "accent"), Span(field.help)])
        pane.repaint()

    def on_input_changed(self) -> None:
        self.pane.values[self.pane.at] = self.line.value.strip()
        self.pane.repaint()

    def take_key(self, key: str, character: str | None) -> bool:
        return self.line.edit(key, character)

    def take_paste(self, text: str) -> None:
        self.line.paste(text)

    def action_move(self, rows: int) -> None:
        self.go_to(self.pane.at + rows)

    def action_accept(self) -> None:
        self.go_to(self.pane.at)
        try:
            self.action_close(self.accept(self.pane.values))
        except TierceError as error:
            self.pane.problems = str(error).splitlines()
            wrong = self.pane.problems[0].split(":")[0].split(".")[0]
            self.go_to(next((n for n, field in enumerate(self.form.fields) if field.key == wrong), self.pane.at))
