import pytest

from tests.engine.space.maps import on_map
from tierce_engine.space.hexes import Hex
from tierce_table.views.drawing.canvas import Drawing, Marks
from tierce_table.views.drawing.figures import labels_of
from tierce_table.views.drawing.legend import map_page
from tierce_table.views.drawing.window import ZOOMS, window_on
from tierce_table.views.transcript import page_text


def drawn(fight, name="", zoom="near", ascii=False):
    view = fight.view(name)
    rows = Drawing(view, ascii=ascii).draw(window_on(view.map, zoom, 200, 200), Marks())
    return ["".join(text for text, _ in row).rstrip() for row in rows]


def test_map_prints_outlined_hexes_with_terrain_walls_and_figures():
    fight = on_map("..~.#\n.....", 'walls = ["2e nw"]\ndoors = ["1a s"]', Ana="1b se", Bo="2c nw").type("start", "map")
    assert fight.reply.page.sections[0].text == "\n".join(
        [
            r"   _a_  b  _c_  d  _e_",
            r"1 /   \___/~~~\___/###" "\\",
            r"  \+++/An↘\___/   \###/",
            r"2 /   \▶●_/↖Bo\___█   " "\\",
            r"  \___/   \_◇_/   \___/",
            r"      \___/   \___/",
        ]
    )
    assert {"bad footing", "wall", "door between hexes"} <= {row.text for row in fight.reply.page.sections[2].rows}


def test_big_fallen_flying_and_crowded_figures_each_show():
    fight = on_map(Ana="2b n", Bo="4b n", Cy="6b n", Bat="2f s up 3", Horse="5f n")
    text = "\n".join(drawn(fight.type("start", "injure cy 99", "place bo 2b s")))
    assert all(part in text for part in ("/An↑\\", "\\Bo↓/", "Cy†", "◇^", "Ho↑"))
    assert text.count("(H)") == 2


@pytest.mark.parametrize("zoom", ["near", "far"])
@pytest.mark.parametrize("ascii", [False, True])
def test_every_facing_and_both_sides_look_different(zoom, ascii):
    fight, pictures = on_map(Ana="2b", Bo="4b"), set()
    for facing in ("n", "ne", "se", "s", "sw", "nw"):
        pictures.add(tuple(drawn(fight.type(f"place bo {facing}"), zoom=zoom, ascii=ascii)))
    legend_apart = fight.type("set bo side=party")
    pictures.add(tuple(drawn(legend_apart, zoom=zoom, ascii=ascii)))
    assert len(pictures) == 7


def test_the_ascii_page_has_nothing_else_even_for_a_terrain_of_ones_own():
    fight = on_map(".♣..\n....", 'legend = { "♣" = { name = "tree" } }\nwalls = ["1c s"]', Ana="1a", Bo="2d")
    text = "\n".join(page_text(map_page(fight.type("start", "injure bo 99").view(), ascii=True)))
    assert text.isascii() and "tree" in text


def test_a_player_is_not_drawn_what_lies_behind_a_wall():
    fight = on_map("..#.w\n..#..\n..#..", Ana="2a", Bo="2e").type("start")
    known, whole = "".join(drawn(fight, "Ana")), "".join(drawn(fight))
    assert "Bo" in whole and "www" in whole
    assert "Bo" not in known and "w" not in known and "?" in known


def test_labels_are_short_and_never_the_same():
    names = ["Ana", "Andy", "Bandit 3", "Bandit 12", "Guard 1", "Goblin 1", "Éowyn", "武蔵", "X"]
    assert list(labels_of(names, ascii=True).values()) == ["An", "Ad", "B3", "B12", "Gu1", "Go1", "Eo", "1", "X"]


@pytest.mark.parametrize("zoom", ZOOMS)
def test_a_window_fits_its_room_and_finds_its_hexes_again(zoom):
    map = on_map("\n".join(["." * 60] * 60), Ana="1a").view().map
    window = window_on(map, zoom, 43, 18, 27, 33)
    assert window.size[0] <= 43 and window.size[1] <= 18
    rows = range(window.top, window.top + window.rows, window.down)
    for hex in (
        Hex.at(row, q) for row in rows for q in range(window.left, window.left + window.columns, window.across)
    ):
        assert window.hex_at(*window.corner(hex)) == hex
    assert window.holds(Hex.at(0, 0)) == window.holds(Hex.at(59, 59)) == (zoom == "whole")
