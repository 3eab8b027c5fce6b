"""The map in exports."""

import json
import re
from xml.etree import ElementTree

from tests.engine.space.maps import on_map
from tierce_saves.export import FORMATS, build_report

ROOMS = "...#...\n.~.+...\n...#.w."


def export(fight, kind, *eyes):
    return "".join(FORMATS[kind](build_report(fight.table.journal, eyes or None)))


def drawings(page):
    return [ElementTree.fromstring(svg) for svg in re.findall(r'<figure class="map">(<svg.*?</svg></svg>)', page)]


def figures(page):
    return [[title.text for title in svg.iter("title")] for svg in drawings(page)]


def played():
    fight = on_map(ROOMS, Ana="2a se", Bo="2g nw")
    return fight.type("start", "run 2c face=se", "pass", "door 2d", "pass", "run 2e face=nw")


def test_each_round_is_drawn_as_its_reader_knew_it():
    both = ["Ana: 2c se", "Bo: 2e nw"]
    assert figures(export(played(), "html")) == [["Ana: 2a se", "Bo: 2g nw"], ["Ana: 2c se", "Bo: 2g nw"], both]
    assert figures(export(played(), "html", "ana")) == [["Ana: 2a se"], ["Ana: 2c se"], both]


def test_the_json_gives_the_hex_and_facing_of_those_in_sight():
    rounds = json.loads(export(played(), "json", "ana"))["rounds"]
    places = [{name: (one["hex"], one["facing"]) for name, one in each["fighters"].items()} for each in rounds]
    assert places == [{"Ana": ("2a", "se")}, {"Ana": ("2c", "se")}, {"Ana": ("2c", "se"), "Bo": ("2e", "nw")}]


def test_ground_that_has_not_changed_is_drawn_once_and_used_again():
    fight = on_map("\n".join([".~.#" * 15] * 60), Ana="1a", Bo="2a").type("start", *["pass"] * 20)
    page = export(fight, "html")
    first, *later = (len(ElementTree.tostring(svg)) for svg in drawings(page))
    assert (len(later), max(later[1:]) < first / 20) == (10, True)
    assert set(re.findall(r'href="#(map\d+)"', page)) <= set(re.findall(r'id="(map\d+)"', page))


def test_names_and_terrain_stay_text():
    fight = on_map("<..", 'legend = { "<" = { name = "<q>" } }', Ana="1b").type('add "<I>&"', "start", "pass")
    page = export(fight, "html")
    assert ("<q>" in page, figures(page)[0][1].startswith("<I>&: ")) == (False, True)
