"""A fighter's sheet as a form: one row for each key. Accepting it sends an ordinary `add` or `set`."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from tierce_engine.errors import TierceError
from tierce_table.drafts import Draft

from tierce.screen.command_line import CommandLine
from tierce.screen.fight_screen import FightScreen
from tierce.screen.pane import Pane, Strap
from tierce.screen.spans import Row, Span, cut, fit, wrap


class KeysPane(Pane):
    def __init__(self, draft: Draft, go_to: Callable[[int], object]) -> None:
        super().__init__(draft.title)
        self.draft, self.go_to = draft, go_to
        self.values = [field.value for field in draft.fields]
        self.problems: list[str] = []
        self.at, self.follow = 0, False

    def paint(self, width: int, height: int) -> list[Row]:
        rows = [row for note in self.draft.notes for row in wrap([Span(f"· {note}", "warning")], width, 2)]
        column = max(len(field.key) for field in self.draft.fields)
        problems = [row for text in self.problems for row in wrap([Span(f"✗ {text}", "bad")], width, 2)][: height // 2]
        for place, (field, value) in enumerate(zip(self.draft.fields, self.values, strict=True)):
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


class SheetScreen(Screen[None]):
    ALLOW_SELECT = False

    def __init__(self, fight: FightScreen, draft: Draft) -> None:
        super().__init__()
        self.fight, self.draft = fight, draft
        self.pane, self.about, self.line, self.hints = KeysPane(draft, self.go_to), Strap(), CommandLine(), Strap()
        self.line.styles.margin = (0, 1)

    def compose(self) -> ComposeResult:
        yield from (self.pane, self.about, self.line, self.hints)

    def on_mount(self) -> None:
        buttons = [Span(" ⏎ accept ", "chosen", self.accept), Span("  "), Span("Esc cancel ", "chip", self.cancel)]
        self.hints.show([Span(" ↑↓ or Tab: another key. Lists take commas; empty means the default", "dim")], buttons)
        self.line.put(self.pane.values[0])
        self.go_to(0)
        self.pane.follow = not self.draft.notes

    def go_to(self, place: int) -> None:
        pane = self.pane
        pane.values[pane.at] = self.line.value.strip()
        pane.at, pane.follow = place % len(pane.values), True
        field = self.draft.fields[pane.at]
        self.line.put(pane.values[pane.at])
        self.line.select_all()
        self.line.placeholder = field.default or "type here"
        self.about.show([Span(f" {field.key}: ", "accent"), Span(field.help)])
        pane.repaint()

    def on_input_changed(self) -> None:
        self.pane.values[self.pane.at] = self.line.value.strip()
        self.pane.repaint()

    def take_key(self, event: events.Key) -> bool:
        steps = {"down": 1, "tab": 1, "up": -1, "shift+tab": -1, "pagedown": 10, "pageup": -10}
        if event.key in steps:
            self.go_to(self.pane.at + steps[event.key])
        elif event.key == "enter":
            self.accept()
        elif event.key == "escape":
            self.cancel()
        else:
            self.line.edit(event.key, event.character if event.is_printable else None)
            return self.fight.tierce.keys.words.get(event.key) != "quit"
        return True

    def cancel(self) -> None:
        if self.is_active:
            self.dismiss()

    def accept(self) -> None:
        self.go_to(self.pane.at)
        assert self.fight.desk is not None
        try:
            reply = self.fight.desk.accept(self.draft, self.pane.values)
        except TierceError as error:
            self.pane.problems = str(error).splitlines()
            wrong = self.pane.problems[0].split(":")[0].split(".")[0]
            self.go_to(next((n for n, field in enumerate(self.draft.fields) if field.key == wrong), self.pane.at))
        else:
            self.cancel()
            self.fight.answer_with(reply)
