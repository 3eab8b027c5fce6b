"""What a map hides puts no different byte on a player's socket."""

from tests.hosting.club import tavern
from tests.hosting.test_twins import assert_twins, evening


def cellar(beyond, rook):
    rows = f"...#{beyond}\n" * 4
    return tavern(more=f'[map]\nterrain = """\n{rows}"""\nplace = {{ party = "2b", Rook = "{rook}" }}')


def test_a_foe_and_the_ground_behind_a_wall_never_reach_a_seat(club):
    rest = ("pass", ">pass", "pass")
    one = evening(club, cellar("....", "1e n"), ("start", "place rook 3f", *rest))
    other = evening(club, cellar(".~x.", "4h s"), ("start", "paint wall 1f", *rest))
    assert_twins(one, other)
    assert b"...#????" in one["seen"][0]
