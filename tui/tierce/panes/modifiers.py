"""The modifier pane: the arithmetic of the roll being built or awaited, then everything in force."""

from itertools import groupby

from tierce.panes.base import Pane
from tierce.panes.spans import Span, SpanRow, fit, spread, width_of, wrap
from tierce.themes import StyleName
from tierce_table.views.messages import DieRow, FieldView, ModifierRow, OddsRow, Preview, QuestionView, RollRow, View
from tierce_table.views.transcript import percent

_LEVELS = " ▁▂▃▄▅▆▇█"
_NAMED_RESULTS = 8


def _headed(title: str, figure: SpanRow, width: int, style: StyleName = "bold") -> list[SpanRow]:
    *first, last = wrap([Span(title, style)], max(8, width - width_of(figure) - 1), 1)
    return [*first, spread(last, figure, width)]


def _terms(terms: tuple[str, ...], width: int) -> list[SpanRow]:
    return wrap([Span("  " + ", ".join(terms))], width, 2) if terms else []


def _figure(roll: RollRow, style: StyleName) -> SpanRow:
    chance = [] if roll.percent is None else [Span(f" {f'({percent(roll.percent)})':>5}", "good")]
    return [Span(roll.target or roll.dice, style), *chance]


def roll_rows(roll: RollRow, width: int) -> list[SpanRow]:
    return _headed(roll.title, _figure(roll, "accent"), width) + _terms(roll.terms, width)


def _odds_rows(odds: OddsRow, width: int) -> list[SpanRow]:
    rows = _headed(odds.label, [Span(percent(odds.percent), "good")], width, "")
    if not odds.spread:
        return rows
    items = list(odds.spread.items())
    while len(items) > 1 and items[-1][1] < 0.5:
        items.pop()
    tallest, label = max(odds.spread.values()) or 1, max(len(name) for name, _ in items) + 1
    cell = max(1, min(max(label, 4), (width - 1) // len(items)))
    every = -(-label // cell)  # narrow bars leave room for only some of the labels
    if every > 1 and len(items) <= _NAMED_RESULTS:  # a missing name cannot be told from its neighbours, as a number can
        listed = (_headed(f"· {name}", [Span(percent(share), "dim")], width, "dim") for name, share in items)
        return rows + [row for result in listed for row in result]
    bars = (fit(_LEVELS[max(share > 0, round(8 * share / tallest))] * max(1, cell - 1), cell) for _, share in items)
    rows.append([Span(" " + "".join(bars), "link")])
    rows.append([Span(" " + "".join(fit(name, cell * every) for name, _ in items[::every]), "dim")])
    if cell >= 4:
        rows.append([Span(" " + "".join(fit(percent(share), cell) for _, share in items), "dim")])
    return rows


def _die_rows(die: DieRow, width: int) -> list[SpanRow]:
    row = [Span(die.typed, "accent"), Span(f" → {', or else '.join(die.rolls) or 'no roll'}")]
    if not (die.certain and die.rolls):
        row.append(Span(" · will go unused" if die.certain else " · may go unused", "warning"))
    return wrap([*row, Span(f". {die.note}", "warning")] if die.note else row, width, 2)


def preview_rows(preview: Preview, width: int) -> list[SpanRow]:
    rows = [row for die in preview.dice for row in _die_rows(die, width)]
    rows += [row for roll in preview.rolls for row in roll_rows(roll, width)]
    if preview.cost:
        rows += wrap([Span("Cost ", "dim"), Span(preview.cost)], width, 2)
    rows += [row for odds in preview.odds for row in _odds_rows(odds, width)]
    return rows + [row for note in preview.notes for row in wrap([Span(note, "warning")], width, 2)]


def choice_rows(field: FieldView, width: int) -> list[SpanRow]:
    """What each value of a field means, or why it cannot be had now."""
    rows: list[SpanRow] = []
    for choice in field.choices:
        style: StyleName = "accent" if choice.label == field.value else "dim" if choice.barred else "link"
        about = " · ".join(filter(None, (choice.help, choice.barred)))
        rows += wrap([Span(choice.label, style), Span(f" {about}", "dim" if choice.barred else "")], width, 2)
    return rows if any(choice.help or choice.barred for choice in field.choices) else []


def question_rows(question: QuestionView, width: int, *, roomy: bool) -> list[SpanRow]:
    if question.roll:
        return roll_rows(question.roll, width)
    rows = wrap([Span(question.prompt, "bold")], width)
    for answer in question.answers:
        usual = answer.typed == question.default
        figure = _figure(answer.roll, "accent" if usual else "") if answer.roll else []
        said = [Span("⏎ " if usual else "  ", "accent"), Span(answer.typed, "accent" if usual else "")]
        first, *more = wrap([*said, Span(f"  {answer.help}", "dim")], max(8, width - width_of(figure) - 1), 4)
        rows += (
            [spread(first, figure, width), *more]
            if roomy
            else [spread([*said, Span(f"  {answer.help}", "dim")], figure, width)]
        )
        if usual and answer.roll:
            rows += [[Span("  "), *row] for row in _terms(answer.roll.terms, width - 2)]
    if flags := dict.fromkeys(flag for answer in question.answers for flag in answer.flags):
        rows += wrap([Span(f"  may add: {', '.join(flags)}", "dim")], width, 4)
    return rows


def in_force_rows(modifiers: tuple[ModifierRow, ...], width: int) -> list[SpanRow]:
    rows = [[Span("In force" if modifiers else "Nothing in force", "dim")]]
    for (label, ending, secret), same in groupby(modifiers, lambda one: (one.label, one.ending, one.secret)):
        row: SpanRow = []
        for one in same:
            style: StyleName = "secret" if secret else "warning"
            if row:
                row[-1] = Span(f"{row[-1].text}; ")
            row += [Span(f"{one.amount} " if row else f"{one.amount} {label}: ".lstrip(), style), Span(one.scope)]
        row.append(Span("".join(f" · {part}" for part in (ending, "secret" * secret) if part), "dim"))
        rows += wrap(row, width, 2)
    return rows


class ModifierPane(Pane):
    def __init__(self) -> None:
        super().__init__("Modifiers")
        self.view: View | None = None
        self.preview = Preview()
        self.field: FieldView | None = None

    def show(self, view: View, preview: Preview, field: FieldView | None = None) -> None:
        """`field` is the one being filled in, whose choices are then explained."""
        self.view, self.preview, self.field, self.top = view, preview, field, 0
        self.repaint()

    def paint(self, width: int, height: int) -> list[SpanRow]:
        if self.view is None:
            return []
        rows = preview_rows(self.preview, width)
        if self.field:
            rows += choice_rows(self.field, width)
        if self.view.question and not self.preview.action:
            asked = question_rows(self.view.question, width, roomy=True)
            rows += asked if len(asked) <= height else question_rows(self.view.question, width, roomy=False)
        return rows + in_force_rows(self.view.modifiers, width)
