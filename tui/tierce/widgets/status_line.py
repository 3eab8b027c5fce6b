"""A single row of text, for the heading, the prompt and the hints."""

from tierce.panes.base import Pane
from tierce.panes.spans import SpanRow, spread


class StatusLine(Pane):
    def __init__(self) -> None:
        super().__init__()
        self.left: SpanRow = []
        self.right: SpanRow = []

    def show(self, left: SpanRow, right: SpanRow | None = None) -> None:
        self.left, self.right = left, right or []
        self.repaint()

    def paint(self, width: int, height: int) -> list[SpanRow]:
        return [spread(self.left, self.right, width)]
