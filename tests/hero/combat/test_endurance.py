"""What actions cost in END."""

import pytest

from tests.hero.fights import MISS, duel


@pytest.mark.parametrize(
    ("options", "lines", "end"),
    [
        ({}, ["attack bram" + MISS], 1),
        ({"str_per_end": 5}, ["attack bram" + MISS], 3),
        ({"str_per_end": 5}, ["attack bram times=2" + MISS], 3),
        ({}, ["move", "move"], 1),
        ({}, ["dodge"], 1),
        ({}, ["dodge martial"], 0),
        ({"endurance": False}, ["dodge"], 0),
    ],
)
def test_end_is_spent(options, lines, end):
    assert duel(ana={"maneuvers": "Martial Dodge"}, **options).type(*lines)["Ana"].status.end == 30 - end
