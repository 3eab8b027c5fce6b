"""The modifier pane: the arithmetic of the roll being built or awaited, then everything in force."""

from itertools import groupby

from tierce.screen.pane import Pane
from tierce.screen.spans import Ink, Row, Span, fit, spread, width_of, wrap
from tierce_table.messages import ModifierRow, OddsRow, Preview, QuestionView, RollRow, View
from tierce_table.transcript import percent, roll_brief

_LEVELS = " ▁▂▃▄▅▆▇█"


def _headed(title: str, figure: Row, width: int, ink: Ink = "bold") -> list[Row]:
    *first, last = wrap([Span(title, ink)], max(8, width - width_of(figure) - 1), 1)
    return [*first, spread(last, figure, width)]


def _terms(terms: tuple[str, ...], width: int) -> list[Row]:
    spans = [Span(f"{term}{' · ' * (n < len(terms))}") for n, term in enumerate(terms, 1)]
    rows = wrap([Span("  "), *spans], width, 2, whole_spans=True) if terms else []
    return [line for row in rows for line in wrap(row, width, 3)]


def roll_rows(roll: RollRow, width: int) -> list[Row]:
    return _headed(roll.title, [Span(roll_brief(roll), "accent")], width) + _terms(roll.terms, width)


def _odds_rows(odds: OddsRow, width: int) -> list[Row]:
    rows = _headed(odds.label, [Span(percent(odds.percent), "good")], width, "")
    if not odds.spread:
        return rows
    tallest, cell = max(odds.spread.values()) or 1, max(3, *map(len, odds.spread)) + 1
    items = list(odds.spread.items())
    while len(items) * cell > width - 1 and items[-1][1] < 0.5:
        items.pop()
    across = max(1, (width - 1) // cell)
    for start in range(0, len(items), across):
        part = items[start : start + across]
        bars = (_LEVELS[max(share > 0, round(8 * share / tallest))] * (cell - 1) for _, share in part)
        rows.append([Span(" " + " ".join(bars), "chip")])
        rows.append([Span(" " + "".join(fit(label, cell) for label, _ in part))])
        rows.append([Span(" " + "".join(fit(percent(share), cell) for _, share in part), "dim")])
    return rows


def preview_rows(preview: Preview, width: int) -> list[Row]:
    rows = [row for roll in preview.rolls for row in roll_rows(roll, width)]
    if preview.cost:
        rows += wrap([Span("Cost ", "dim"), Span(preview.cost)], width, 2)
    rows += [row for odds in preview.odds for row in _odds_rows(odds, width)]
    return rows + [row for note in preview.notes for row in wrap([Span(f"! {note}", "warning")], width, 2)]


def question_rows(question: QuestionView, width: int) -> list[Row]:
    if question.roll:
        return roll_rows(question.roll, width)
    rows = wrap([Span(question.prompt, "bold")], width)
    for answer in question.answers:
        usual = answer.typed == question.default
        figure = [Span(roll_brief(answer.roll), "accent" if usual else "")]
        said = [Span("⏎ " if usual else "  ", "accent"), Span(answer.typed, "accent" if usual else "")]
        rows.append(spread([*said, Span(f"  {answer.help}", "dim")], figure, width))
        if usual and answer.roll:
            rows += [[Span("  "), *row] for row in _terms(answer.roll.terms, width - 2)]
    if flags := dict.fromkeys(flag for answer in question.answers for flag in answer.flags):
        rows += wrap([Span(f"  may add: {', '.join(flags)}", "dim")], width, 4)
    return rows


def in_force_rows(modifiers: tuple[ModifierRow, ...], width: int) -> list[Row]:
    rows = [[Span("In force" if modifiers else "Nothing in force", "dim")]]
    for (label, ending, secret), same in groupby(modifiers, lambda one: (one.label, one.ending, one.secret)):
        row: Row = []
        for one in same:
            ink: Ink = "secret" if secret else "warning"
            lead = f"; {one.amount} " if row else f"{one.amount} {label}: ".lstrip()
            row += [Span(lead, ink), Span(one.scope)]
        row.append(Span("".join(f" · {part}" for part in (ending, "secret" * secret) if part), "dim"))
        rows += wrap(row, width, 2)
    return rows


class ModifierPane(Pane):
    def __init__(self) -> None:
        super().__init__("Modifiers")
        self.view: View | None = None
        self.preview = Preview()

    def show(self, view: View, preview: Preview) -> None:
        self.view, self.preview, self.top = view, preview, 0
        self.repaint()

    def paint(self, width: int, height: int) -> list[Row]:
        if self.view is None:
            return []
        rows = preview_rows(self.preview, width)
        if self.view.question and not self.preview.action:
            rows += question_rows(self.view.question, width)
        return rows + in_force_rows(self.view.modifiers, width)
