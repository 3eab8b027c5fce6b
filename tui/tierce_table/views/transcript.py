"""A fight as a stream of plain lines or JSON events, for one seat."""

import math
from collections.abc import Iterator
from typing import Any, Literal

from tierce_table.views.messages import AnswerRow, Page, QuestionView, RollRow, View

SideStyle = Literal["accent", "warning", "good", "secret"]

_SIDE_MARKS: tuple[tuple[str, SideStyle], ...] = (("●", "accent"), ("◇", "warning"), ("■", "good"), ("△", "secret"))


def side_marks(view: View) -> dict[str, tuple[str, SideStyle]]:
    """A shape as well as a colour for each side, the players' first."""
    sides = dict.fromkeys(row.side for row in sorted(view.fighters, key=lambda row: (not row.player, row.side)))
    return {side: _SIDE_MARKS[n % len(_SIDE_MARKS)] for n, side in enumerate(sides)}


def percent(value: float) -> str:
    """A chance that never rounds to certainty."""
    return "<1%" if 0 < value < 0.5 else ">99%" if 99.5 <= value < 100 else f"{value:.0f}%"


def bar(value: float, width: int = 20) -> str:
    """A percentage as a bar, in eighths of a cell."""
    cells, eighths = divmod(math.ceil(value * width * 8 / 100), 8)
    return ("█" * cells + " ▏▎▍▌▋▊▉"[eighths].strip()).ljust(width)


def state_event(view: View) -> dict[str, Any]:
    fighters = {
        row.name: {"side": row.side, "out": row.out, "health": row.wounds, "notes": list(row.notes), **row.numbers}
        | ({"hex": row.hex, "facing": row.facing} if row.hex else {})
        for row in view.fighters
    }
    return {
        "event": "state",
        "round": view.round,
        "segment": view.segment,
        "up": view.up or None,
        "over": view.over,
        "question": question_event(view.question) if view.question else None,
        "fighters": fighters,
    }


def question_event(question: QuestionView) -> dict[str, Any]:
    answers = [answer.typed for answer in question.answers]
    return {"event": "question", "who": question.who, "prompt": question.prompt, "answers": answers}


def roll_brief(roll: RollRow | None) -> str:
    if roll is None:
        return ""
    return f"{roll.target} {percent(roll.percent)}" if roll.percent is not None else roll.target or roll.dice


def _answer_text(answer: AnswerRow, default: str) -> str:
    brief = roll_brief(answer.roll)
    return f"{answer.typed}{'*' * (answer.typed == default)}{f' ({brief})' if brief else ''}"


def question_text(question: QuestionView) -> str:
    answers = ", ".join(_answer_text(answer, question.default) for answer in question.answers)
    return f"? {question.prompt} [{answers or question.example}]"


def roster_text(view: View) -> Iterator[str]:
    yield f"{view.clock}. {view.status}."
    width = max((len(row.name) for row in view.fighters), default=0)
    for row in view.fighters:
        health = "/".join(map(str, row.health)) or row.wounds
        details = "  ".join(
            filter(None, (health, row.gauges, f"{row.hex} {row.facing}".strip(), row.range, ", ".join(row.notes)))
        )
        yield f"{'>' if row.name == view.up else ' '} {row.name:{width}}  {details}"


def page_text(page: Page) -> Iterator[str]:
    yield page.title
    for section in page.sections:
        yield from filter(None, (f"\n{section.heading}" if section.heading else "", section.text))
        width = min(28, max((len(row.label) for row in section.rows), default=0))
        for row in section.rows:
            chance = "" if row.percent is None else f"{percent(row.percent):>4} {bar(row.percent)} "
            yield f"  {row.label:{width}}  {chance}{row.text}".rstrip()
