"""The web page's charts, as inline SVG. Across is in per cent, so they fit any width and text keeps its size."""

from collections.abc import Iterator, Mapping
from html import escape
from itertools import groupby, pairwise

from tierce_saves.export.report import Report, Round, Standing, SummaryRow

_LABELS = 21  # the most round numbers along an axis
_PLOT_TOP, _PLOT_HEIGHT = 10, 150
_STRIP, _BAR = 50, 22  # a fighter's strip, and a bar at full health
_NARROWEST_NUMBER, _LETTER = 3.2, 1.0  # per cent of the width


def _share(standing: Standing) -> float:
    health, full = standing.health or (0, 1)
    return 0 if standing.out else min(1, max(0, health / max(1, full)))


def _across(report: Report, column: float) -> str:
    return f"{100 * column / len(report.rounds):.2f}%"


def _line(label: str, chart: str, classes: str = "") -> str:
    return f'<div class="strip {classes}">{label}{chart}</div>\n'


def _svg(height: int, about: str, parts: list[str]) -> str:
    return f'<svg width="100%" height="{height}" role="img" aria-label="{escape(about)}">{"".join(parts)}</svg>'


def _frame(report: Report) -> str:
    """A long fight's chart scrolls on a narrow screen, where its labels would otherwise collide."""
    return "wide long" if len(report.rounds) > 6 else "wide"


def _axis(report: Report) -> str:
    every = -(-len(report.rounds) // _LABELS)
    parts = [
        f'<text x="{_across(report, column + 0.5)}" y="14" class="mid">{one.number or "Start"}</text>'
        for column, one in enumerate(report.rounds)
        if column % every == 0
    ]
    return _line(f"<span>{escape(report.round_name)}</span>", _svg(20, f"{report.round_name}s", parts), "axis")


def _strengths(report: Report, side: str) -> Iterator[tuple[int, float, str]]:
    """For each round in which the side is there: the column, its share of health, and that in words."""
    for column, one in enumerate(report.rounds):
        known = [how for row in report.fighters if row.side == side and (how := one.standings.get(row.id))]
        if full := sum(max(1, how.health[1]) for how in known if how.health):
            left = sum(_share(how) * how.health[1] for how in known if how.health) / full
            standing = sum(not how.out for how in known)
            yield column, left, f"{side}, {one.name}: {left:.0%} of its health, {standing} of {len(known)} standing"


def sides_chart(report: Report, colours: Mapping[str, str]) -> str:
    """A line for each side whose numbers the reader knows."""

    def down(share: float) -> str:
        return f"{_PLOT_TOP + _PLOT_HEIGHT * (1 - share):.1f}"

    parts, legend = [], []
    for share in (0, 0.5, 1):
        parts.append(f'<line class="grid" x1="0" x2="100%" y1="{down(share)}" y2="{down(share)}"/>')
        parts.append(f'<text x="-8" y="{down(share)}" dy="4" class="end">{share:.0%}</text>')
    for side, colour in colours.items():
        points = [
            (_across(report, column + 0.5), down(share), words) for column, share, words in _strengths(report, side)
        ]
        if points:
            parts.append(f'<g class="{colour}">')
            parts += (
                f'<line class="trace" x1="{a[0]}" y1="{a[1]}" x2="{b[0]}" y2="{b[1]}"/>' for a, b in pairwise(points)
            )
            size = 4 if len(points) < 40 else 1.5
            parts += (
                f'<circle cx="{x}" cy="{y}" r="{size}"><title>{escape(words)}</title></circle>'
                for x, y, words in points
            )
            parts.append("</g>")
            sample = '<svg width="34" height="10" aria-hidden="true"><line class="trace" x2="34" y1="5" y2="5"/></svg>'
            legend.append(f'<span class="{colour}">{sample} <bdi>{escape(side)}</bdi></span>')
    if not legend:
        return ""
    chart = _svg(_PLOT_TOP + _PLOT_HEIGHT + 8, "The share of its health that each side has left", parts)
    caption = f"<figcaption><b>Health left, by side</b> {' '.join(legend)}</figcaption>"
    plot = _line("<span></span>", chart) + _axis(report)
    return f'<figure>{caption}<div class="{_frame(report)}">\n{plot}</div></figure>\n'


def _stretch(report: Report, row: SummaryRow, first: int, columns: int, how: Standing) -> str:
    """Some rounds in which a fighter's health stayed the same."""
    x, width, room = _across(report, first), _across(report, columns), 100 * columns / len(report.rounds)
    words = f"{how.health[0]}/{how.health[1]}, {how.wounds}" if how.health else how.wounds
    tip = f"<title>{escape(f'{row.name}, {report.rounds[first].name}: {words}')}</title>"
    height = 2 if how.out else max(2, round(_BAR * _share(how))) if how.health else _BAR
    kind = "out" if how.out else "bar" if how.health else "band"
    top = _STRIP - 13 - height
    bar = f'<rect class="{kind}" x="{x}" y="{top}" width="{width}" height="{height}">{tip}</rect>'
    choices = [words.partition("/")[0], ""] if how.health else [how.wounds, f"{how.wounds[:3]}.", ""]
    if how.out:
        choices = [f"{how.health[0]}, out", "out", ""] if how.health else ["out", ""]
    label = next(text for text in choices if not text or room >= max(_NARROWEST_NUMBER, _LETTER * (len(text) + 1)))
    y = top + 15 if kind == "band" else top - 3
    return bar + (f'<text x="{x}" dx="4" y="{y}" class="value">{escape(label)}</text>' if label else "")


def _deeds(report: Report, row: SummaryRow, column: int, one: Round) -> str:
    tally = one.tallies.get(row.id)
    if not (tally and row.tally):
        return ""
    feints, hits = tally["feints"], tally["hits"]
    marks = "◇" * min(feints, 3) + "●" * min(hits, 3)
    marks = marks[: max(1, 70 // len(report.rounds))]
    tip = f"{row.name}, {one.name}: feints {feints}, hits {hits}, damage {tally['damage']}"
    place = f'x="{_across(report, column + 0.5)}" y="{_STRIP - 1}"'
    return f'<text class="mid deeds" {place}>{marks}<title>{escape(tip)}</title></text>' if marks else ""


def _strip(report: Report, row: SummaryRow, colour: str) -> str:
    def level(column: int) -> object:
        how = report.rounds[column].standings.get(row.id)
        return how and (how.health, how.out, "" if how.out or how.health else how.wounds)

    parts = []
    for same, group in groupby(range(len(report.rounds)), level):
        columns = list(group)
        if same:
            parts.append(_stretch(report, row, columns[0], len(columns), report.rounds[columns[0]].standings[row.id]))
    parts += (_deeds(report, row, column, one) for column, one in enumerate(report.rounds))
    return _line(f"<bdi>{escape(row.name)}</bdi>", _svg(_STRIP + 2, f"{row.name}: {row.state}", parts), colour)


def fighters_chart(report: Report, colours: Mapping[str, str]) -> Iterator[str]:
    """A strip for each fighter: bars of health, or for a foe only how it looked."""
    key = "<span>◇ a feint</span> <span>● a hit</span>" * any(row.tally for row in report.fighters)
    caption = f"<figcaption><b>Health at the end of each {escape(report.round_name)}</b> {key}</figcaption>"
    foot = _axis(report) * (len(report.fighters) > 6)
    yield f'<figure>{caption}<div class="{_frame(report)}">\n{_axis(report)}'
    yield from (_strip(report, row, colours[row.side]) for row in report.fighters)
    yield f"{foot}</div></figure>\n"
