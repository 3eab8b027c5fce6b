"""The map in words: its legend, what is in a hex, and the page that `map` prints."""

from tierce_engine.space.hexes import Hex
from tierce_engine.space.terrain import OPEN, OPEN_DOOR
from tierce_table.views.drawing.ascii import TO_ASCII
from tierce_table.views.drawing.canvas import AREA, EDGES, FAR_REACH, PATH, REACH, Drawing, Marks
from tierce_table.views.drawing.figures import FALLEN, FLYING, TARGET, UP, Token
from tierce_table.views.drawing.window import Zoom, window_on
from tierce_table.views.messages import Page, PageRow, Section, View
from tierce_table.views.transcript import side_marks

_PRINTED_WIDTH = 130  # characters; a wider map is printed zoomed out
_MOST_LINES = 500


def legend_of(view: View, drawing: Drawing, zoom: Zoom, marks: Marks) -> list[tuple[str, str]]:
    """Each mark that this map uses, with its meaning."""
    tokens, map = drawing.tokens, drawing.map
    entries = [(mark, side) for side, (mark, _) in side_marks(view).items()]
    if zoom == "far":
        first = next((token for token in tokens if token.first_side), None)
        entries = [(first.label.upper(), f"in capitals: {entries[0][1]}")] if first else []
        entries += [("^ ' , v", "after a label: n ne se s"), ("` ,", "before it: nw sw")] * drawing.ascii
    entries += [
        ("[ ]" if mark == OPEN_DOOR and zoom != "whole" else drawing.mark_of(mark), name)
        for mark, name in map.legend.items()
        if mark != OPEN and name != f"height {mark}"
    ]
    entries += [("1-9", "height")] * any(name == f"height {mark}" for mark, name in map.legend.items())
    if zoom != "whole":
        edges = EDGES if zoom == "near" else {**EDGES, "wall": "│_"}
        entries += [(mark, f"{kind} between hexes") for kind, mark in edges.items() if kind in map.edges.values()]
    used = {
        (UP, "is up"): zoom != "far" and any(token.up for token in tokens),
        (FALLEN, "out of the fight"): any(token.out for token in tokens),
        (FLYING, "in the air"): zoom == "near" and any(token.altitude for token in tokens),
        ("( )", "the rest of a big figure"): zoom != "whole" and any(token.hexes[1:] for token in tokens),
        (TARGET, "target"): zoom == "near" and marks.target,
        (REACH if zoom == "near" else FAR_REACH, "within reach"): marks.within_reach,
        (PATH, "path"): marks.path,
        (AREA, "area"): marks.area or map.areas,
    }
    entries += [entry for entry, is_used in used.items() if is_used]
    return [(mark.translate(TO_ASCII) if drawing.ascii else mark, meaning) for mark, meaning in entries]


def _stance(token: Token) -> str:
    height = f", {token.altitude:g} up" if token.altitude else ""
    return f"{'out' if token.out else f'facing {token.facing}'}{height}"


def contents_of(drawing: Drawing, hex: Hex) -> str:
    """As 'bad footing, Bo facing n'."""
    terrain = drawing.map.rows[hex.row][hex.q]
    things = [drawing.map.legend[terrain]] * (terrain != OPEN)
    things += (f"{token.name} {_stance(token)}" for token in drawing.standing.get(hex, ()))
    return ", ".join(things)


def legend_sections(view: View, drawing: Drawing, zoom: Zoom, marks: Marks) -> tuple[Section, ...]:
    figures = (
        PageRow(
            f"{one.side.translate(TO_ASCII) if drawing.ascii else one.side} {one.label}",
            f"{one.name}, in {one.hexes[0]}, {_stance(one)}",
        )
        for one in sorted(drawing.tokens, key=lambda token: (not token.first_side, token.side))
    )
    legend = (PageRow(*entry) for entry in legend_of(view, drawing, zoom, marks))
    scale = f"A hex is {drawing.map.scale}." if drawing.map.scale else ""
    return Section("Figures", rows=tuple(figures)), Section("Marks", scale, tuple(legend))


def map_page(view: View, *, ascii: bool = False) -> Page:
    """All of the map, as near as fits a wide terminal."""
    drawing = Drawing(view, ascii=ascii)
    columns = len(drawing.map.rows[0])
    zoom: Zoom = "near" if 4 * columns < _PRINTED_WIDTH else "far" if 2 * columns < _PRINTED_WIDTH else "whole"
    window = window_on(drawing.map, zoom, 2 * _PRINTED_WIDTH, _MOST_LINES)
    lines = ("".join(text for text, _ in row).rstrip() for row in drawing.draw(window, Marks()))
    return Page("Map", (Section(text="\n".join(lines)), *legend_sections(view, drawing, zoom, Marks())))
