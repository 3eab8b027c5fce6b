"""Boxes to tick beside a question's answers, for flags such as `acrobatic`."""

from collections.abc import Callable
from functools import partial

from tierce.widgets.choice_bar import Choice
from tierce_engine.data.records import changed
from tierce_table.views.messages import AnswerRow, Preview, QuestionView


class AnswerFlags:
    def __init__(self, preview: Callable[[str], Preview], redraw: Callable[[], object]) -> None:
        self.preview, self.redraw = preview, redraw
        self.question: QuestionView | None = None
        self.ticked: set[str] = set()

    def follow(self, question: QuestionView | None) -> None:
        if question != self.question:
            self.question, self.ticked = question, set()

    def added_to(self, question: QuestionView) -> QuestionView:
        """The question with the ticked flags on each answer that takes them, and the odds that they give."""
        return changed(question, answers=tuple(map(self._flagged, question.answers)))

    def _flagged(self, answer: AnswerRow) -> AnswerRow:
        typed = " ".join((answer.typed, *(flag for flag in answer.flags if flag in self.ticked)))
        if typed == answer.typed:
            return answer
        return changed(answer, typed=typed, roll=next(iter(self.preview(typed).rolls), None))

    def boxes(self, question: QuestionView) -> list[Choice]:
        offered = dict.fromkeys(flag for answer in question.answers for flag in answer.flags)
        return [
            Choice(f"[{'x' if flag in self.ticked else ' '}] {flag}", partial(self._tick, flag), help="Add this flag")
            for flag in offered
        ]

    def _tick(self, flag: str) -> None:
        self.ticked ^= {flag}
        self.redraw()
