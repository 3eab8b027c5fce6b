"""A row of things to pick, by arrow keys or by mouse: the actions, or the answers to a question."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len

from tierce.screen.pane import Pane
from tierce.screen.spans import Row, Span


class Chip(NamedTuple):
    label: str
    pick: Callable[[], object]
    figure: str = ""
    help: str = ""
    usual: bool = False


def window(widths: list[int], focus: int, room: int) -> range:
    """As many neighbours of `focus` as fit in `room`, from as far left as possible."""
    start = 0
    while start < focus and sum(widths[start : focus + 1]) > room:
        start += 1
    end = focus + 1
    while end < len(widths) and sum(widths[start : end + 1]) <= room:
        end += 1
    return range(start, min(end, len(widths)))


class Chips(Pane):
    def __init__(self) -> None:
        super().__init__()
        self.chips: list[Chip] = []
        self.chosen: int | None = None
        self._focus = 0

    def show(self, chips: list[Chip]) -> None:
        if [chip.label for chip in chips] != [chip.label for chip in self.chips]:
            self.chosen, self._focus = None, 0
        self.chips = chips
        self.repaint()

    @property
    def chip(self) -> Chip | None:
        return None if self.chosen is None else self.chips[self.chosen]

    def choose(self, place: int | None) -> None:
        self.chosen = place % len(self.chips) if place is not None and self.chips else None
        self._focus = self.chosen or 0
        self.repaint()

    def _slide(self, place: int) -> None:
        self._focus = place
        self.repaint()

    def paint(self, width: int, height: int) -> list[Row]:
        texts = [
            (f" {'⏎' * chip.usual}{chip.label}", f" {chip.figure} " if chip.figure else " ") for chip in self.chips
        ]
        if sum(cell_len(label + figure) for label, figure in texts) > width:  # the wordy figures give way first
            texts = [(label, figure if len(figure) < 9 else " ") for label, figure in texts]
        widths = [cell_len(label + figure) for label, figure in texts]
        seen = window(widths, self._focus, width if sum(widths) <= width else width - 3)
        row: Row = [Span("‹", "dim", partial(self._slide, 0))] if seen.start else []
        for place in seen:
            chip, (label, figure), chosen = self.chips[place], texts[place], place == self.chosen
            row.append(Span(label, "chosen" if chosen else "accent" if chip.usual else "chip", chip.pick))
            row.append(Span(figure, "chosen" if chosen else "dim", chip.pick))
        if seen.stop < len(self.chips):
            row.append(Span("› ", "dim", partial(self._slide, len(self.chips) - 1)))
        return [row]
