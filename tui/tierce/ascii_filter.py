"""Draws the whole screen in ASCII, borders and gauges too, for a terminal with no Unicode."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from tierce_table.views.drawing.ascii import TO_ASCII


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [one if one.text.isascii() else one._replace(text=one.text.translate(TO_ASCII)) for one in segments]
