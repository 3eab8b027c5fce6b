"""The encounter pane: everyone in turn order, how they stand, and who acts in the segments to come."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby

from rich.cells import cell_len

from tierce.panes.base import Pane
from tierce.panes.spans import Span, SpanRow, bar, cut, fit, width_of, wrap
from tierce.themes import StyleName
from tierce_table.views.messages import FighterRow, View
from tierce_table.views.transcript import side_marks

_WIDTH_FOR_ARCS = 60  # at which they are spelt out


def has_segments(view: View) -> bool:
    return any(turn.when for turn in view.coming)


def _briefly(names: Iterable[str]) -> str:
    """Names in order, with a run of numbered copies as 'Bandit 1,2,3'."""
    parts = []
    for stem, same in groupby(names, lambda name: name.rstrip("0123456789") or name):
        parts.append(stem + ",".join(name.removeprefix(stem) for name in same))
    return ", ".join(parts)


def _range(fighter: FighterRow, width: int) -> str:
    """From whoever is up: '3 yd left', or in a narrow pane '3L'."""
    if fighter.arc and width < _WIDTH_FOR_ARCS:
        return fighter.range.split()[0] + fighter.arc[0].upper()
    return f"{fighter.range} {fighter.arc:5}" if fighter.arc else fighter.range


class EncounterPane(Pane):
    def __init__(self, picked: Callable[[str], object]) -> None:
        super().__init__("Encounter")
        self.picked = picked
        self.view: View | None = None
        self._follow = True

    def show(self, view: View) -> None:
        self._follow = self.view is None or view.up != self.view.up
        self.view = view
        self.repaint()

    def on_resize(self) -> None:
        self._follow = True

    def paint(self, width: int, height: int) -> list[SpanRow]:
        view = self.view
        if view is None or not view.fighters:
            return wrap([Span("Nobody is here yet.", "dim")], width)
        coming = self._coming(view, width, max(1, min(4, height - len(view.fighters))))
        spare = height - len(view.fighters) - len(coming)
        columns, marks = self._columns(view, width), side_marks(view)
        ranges = [_range(fighter, width) for fighter in view.fighters]
        widest = max(map(cell_len, ranges))
        self.label("Encounter" + f" · range from {view.up}" * bool(widest))
        rows: list[SpanRow] = []
        for fighter, far in zip(view.fighters, ranges, strict=True):
            line = self._row(view, fighter, marks[fighter.side], columns, far.rjust(widest))
            wrapped = wrap(line, width, 4) if spare > 0 and width_of(line) > width else []
            lines = wrapped if 0 < len(wrapped) - 1 <= spare else [cut(line, width)]
            spare -= len(lines) - 1
            in_sight = self.top <= len(rows) < self.top + height - len(coming) - 1
            if fighter.name == view.up and self._follow and not in_sight:
                self.top = len(rows)  # a page at a time, since every scroll repaints the whole pane
            rows += lines
        self._follow = False
        # The coming segments stay on the bottom rows, however far the list has scrolled.
        rows += [[]] * max(0, spare)
        at = max(0, min(self.top + height - len(coming), len(rows)))
        return rows[:at] + coming + rows[at:]

    @staticmethod
    def _columns(view: View, width: int) -> tuple[int, int, int, int]:
        name = min(max(cell_len(row.name) for row in view.fighters), max(8, width // 3 - 2))
        health = max(len("/".join(map(str, row.health))) for row in view.fighters)
        gauges = max(cell_len(row.gauges) for row in view.fighters)
        return name, 10 if width >= 66 else 6 if width >= 50 or not gauges else 3, health, gauges

    def _row(
        self, view: View, fighter: FighterRow, mark: tuple[str, StyleName], columns: tuple[int, ...], far: str
    ) -> SpanRow:
        name, gauge, health, gauges = columns
        up, is_next = fighter.name == view.up, bool(view.coming) and fighter.name == view.coming[0].who
        click = partial(self.picked, fighter.name)
        row = [
            Span("▶" if up else "›" if is_next else " ", "accent" if up else "dim"),
            Span(f"{mark[0]} ", "dim" if fighter.out else mark[1]),
            Span(fit(fighter.name, name), "struck" if fighter.out else "accent" if up else "", click),
        ]
        if far:
            row.append(Span(f" {far}", "dim" if fighter.out else "link", click))
        if fighter.health:
            now, full = fighter.health
            share = now / full if full > 0 else 0
            style: StyleName = (
                "dim" if fighter.out else "good" if share > 2 / 3 else "warning" if share > 1 / 3 else "bad"
            )
            row += [Span(f" {bar(share, gauge)}", style, click), Span(f" {f'{now}/{full}':>{health}}", "", click)]
        else:
            row.append(Span(f" {fit(fighter.wounds, max(cell_len(fighter.wounds), gauge + health + 1))}", "", click))
        if gauges and fighter.health:
            row.append(Span(f" {fit(fighter.gauges, gauges)}", "dim" if fighter.out else ""))
        if notes := [note for note in fighter.notes if fighter.health or note != fighter.wounds]:
            row.append(Span(f" {', '.join(notes)}", "dim" if fighter.out else "warning"))
        if fighter.foe:
            row.append(Span(f" →{fighter.foe}", "dim"))
        return row

    @staticmethod
    def _coming(view: View, width: int, most: int) -> list[SpanRow]:
        if not has_segments(view):
            return []
        row: SpanRow = []
        for when, turns in groupby(view.coming, lambda turn: turn.when):
            label = f"{when}:" if not row else f"{when.split()[-1]}:"
            row += [Span(f"{label} ", "accent"), Span(f"{_briefly(turn.who for turn in turns)}  ", "dim")]
        rows = wrap([*row, Span("…", "dim")], width - 4)[:most]
        for line, following in zip(rows, [*rows[1:], []], strict=True):
            if line[1:] and line[-1].style == "accent":  # a segment's number belongs with its names
                following.insert(0, line.pop())
        return rows
