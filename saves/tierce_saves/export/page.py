"""An export as one web page, with no scripts and nothing to fetch."""

from collections.abc import Iterator, Mapping
from html import escape
from importlib.resources import files

from tierce_saves.export.charts import fighters_chart, sides_chart
from tierce_saves.export.report import TALLIES, Report, Round, SummaryRow

_COLOURS = 6  # as many as page.css has
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def as_html(report: Report) -> Iterator[str]:
    sides = dict.fromkeys(row.side for row in report.fighters)
    colours = {side: f"side{number % _COLOURS}" for number, side in enumerate(sides)}
    style = files("tierce_saves.export").joinpath("page.css").read_text(encoding="utf-8")
    drawing = None
    if any(one.map for one in report.rounds):
        from tierce_saves.export.map import STYLE, MapDrawing  # a fight with no map does not pay for this import

        style, drawing = style + STYLE, MapDrawing(report, colours)
    about = f'<p class="about">{escape(report.description)}</p>' if report.description else ""
    yield f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(report.title)}</title>
<style>
{style}</style>
</head>
<body>
<header>
<h1>{escape(report.title)}</h1>
<p>{escape(report.subtitle)}</p>{about}
<nav><a href="#log">Log</a> <a href="#summary">Summary</a></nav>
</header>
"""
    if report.rounds[1:]:
        yield f"<h2>The course of the fight</h2>\n{sides_chart(report, colours)}"
        yield from fighters_chart(report, colours)
    yield '<h2 id="log">Log</h2>\n'
    rounds = [one for one in report.rounds if one.has_log or one.map]
    yield "" if rounds else "<p>Nothing has happened yet.</p>"
    for one in rounds:
        yield f"<section><h3>{escape(one.name)}</h3><ol>\n"
        yield from _log(report, one, colours)
        yield f"</ol>{drawing.figure(one) if drawing else ''}</section>\n"
    yield f"""
<h2 id="summary">Summary</h2>
{_summary(report, colours)}
</body>
</html>
"""


def _log(report: Report, one: Round, colours: Mapping[str, str]) -> Iterator[str]:
    for told in one.log():
        stamp = f'<span class="when">{escape(told.when)}</span> ' if report.segmented and one.number else ""
        marks = '<span class="mark" title="a feint">◇</span> ' * told.feint
        marks += '<span class="secret">secret</span> ' * told.secret
        yield f'<li class="{colours.get(told.side, "")}">{stamp}<p>{marks}{escape(told.text)}</p></li>\n'


def _summary(report: Report, colours: Mapping[str, str]) -> str:
    headings = "".join(f'<th scope="col" class="count">{heading}</th>' for heading in TALLIES.values())
    parts = [f'<div class="wide"><table>\n<thead><tr><th scope="col">Fighter</th>{headings}']
    parts.append('<th scope="col">At the end</th></tr></thead>\n')
    for side, colour in colours.items():
        heading = f'<tr><th scope="rowgroup" colspan="{len(TALLIES) + 2}">{escape(side)}</th></tr>\n'
        parts += (f'<tbody class="{colour}">{heading}', *(_row(row) for row in report.fighters if row.side == side))
        parts.append("</tbody>\n")
    unknown = any(row.tally is None for row in report.fighters)
    return "".join(parts) + "</table></div>" + '\n<p class="about">– is known only to that side.</p>' * unknown


def _row(row: SummaryRow) -> str:
    counts = [row.tally[word] if row.tally else None for word in TALLIES]
    cells = "".join(f'<td class="count{" none" * (not n)}">{"–" if n is None else n}</td>' for n in counts)
    return f'<tr><th scope="row">{escape(row.name)}</th>{cells}<td>{escape(row.state)}</td></tr>\n'
