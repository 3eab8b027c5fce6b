"""The log pane. It is laid out from the bottom up, so a long log costs no more than a short one."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from tierce_saves.telling import Paragraph
from tierce_table.messages import View

from tierce.screen.pane import Pane
from tierce.screen.spans import Ink, Row, Span, wrap

_CHAT_STAYS = 3  # steps of the fight; after that it is on the log's page
_OPENING = 6  # paragraphs, for which the fight's description stays above the log


@lru_cache(maxsize=256)
def paragraph_rows(paragraph: Paragraph, width: int, ink: Ink = "", mark: str = "") -> list[Row]:
    number = f"#{paragraph.number} " if paragraph.number else ""
    text, ink = f"{'(secret) ' * paragraph.secret}{paragraph.text}", "secret" if paragraph.secret else ink
    spans = [Span(text, ink)]
    if mark and (at := text.casefold().find(mark.casefold())) >= 0:
        end = at + len(mark)
        spans = [Span(text[:at], ink), Span(text[at:end], "chosen"), Span(text[end:], ink)]
    return wrap([Span(f"{number}{paragraph.when} ", "dim"), *spans], width, 2)


class LogPane(Pane):
    """`older` fetches that many of the last paragraphs. Messages for this seat stand below the log until the next."""

    def __init__(self, older: Callable[[int], Sequence[Paragraph]]) -> None:
        super().__init__("Log")
        self.older = older
        self.view: View | None = None
        self.log_now: Sequence[Paragraph] = ()
        self.messages: list[Span] = []
        self.mark = ""
        self._chat_age = 0
        self.back = 0  # rows scrolled up from the end

    def show(self, view: View, messages: list[Span]) -> None:
        if self.view is None or view.log[-1:] != self.view.log[-1:] or messages != self.messages:
            self.back, self.log_now = 0, view.log
        elif not self.back:
            self.log_now = view.log
        if self.view is None or view.chat != self.view.chat:
            self._chat_age = 0
        elif view.log[-1:] != self.view.log[-1:]:
            self._chat_age += 1
        self.view, self.messages = view, messages
        self.repaint()

    def _backwards(self, view: View, width: int, height: int) -> Iterator[Row]:
        for message in reversed(self.messages):
            yield from reversed(wrap([message], width, 2))
        if view.notice:
            yield from reversed(wrap([Span(f"↶ {view.notice}", "warning")], width, 2))
        chat = [
            row
            for said in view.chat[-3:]
            if self._chat_age < _CHAT_STAYS
            for row in wrap([Span(f"» {said}", "chip")], width, 2)
        ]
        yield from reversed(chat[-max(1, height // 3) :])
        for age, paragraph in enumerate(reversed(self.log_now)):
            yield from reversed(paragraph_rows(paragraph, width, "dim" if age > 1 else "", self.mark))
        if view.description and len(self.log_now) < _OPENING:
            yield from reversed(wrap([Span(view.description, "dim" if self.log_now else "")], width))

    def paint(self, width: int, height: int) -> list[Row]:
        if self.view is None:
            return []
        rows = list(islice(self._backwards(self.view, width, height), self.back + height))
        if self.back and len(rows) < self.back + height:
            self.log_now = self.older(self.back + height + 40)
            rows = list(islice(self._backwards(self.view, width, height), self.back + height))
        self.back = max(0, min(self.back, len(rows) - height))
        return rows[self.back :][::-1]

    def footnote(self, above: int, below: int) -> str:
        if self.back:
            return f"↓ {self.back} newer"
        return self.view.question.prompt if self.view and self.view.question else ""

    def scroll_rows(self, rows: int) -> None:
        self.back = max(0, self.back - rows)
        self.repaint()
