"""The kinds of terrain that every map has, by the character that draws them."""

from collections.abc import Mapping

from tierce_engine.model.map import Terrain

OPEN, WALL, DOOR, OPEN_DOOR, RUBBLE, UNSEEN = ".", "#", "+", "/", "~", "?"

USUAL_TERRAIN: Mapping[str, Terrain] = {
    OPEN: Terrain("open"),
    WALL: Terrain("wall", solid=True, opaque=True),
    RUBBLE: Terrain("bad footing", footing="bad"),
    DOOR: Terrain("door", solid=True, opaque=True),
    OPEN_DOOR: Terrain("open door"),
    "^": Terrain("stairs", footing="stairs"),
    "w": Terrain("water", footing="water"),
    "x": Terrain("pit", footing="none"),
    "%": Terrain("bushes", cover="light"),
    "=": Terrain("barricade", solid=True, cover="half"),
    "o": Terrain("boulder", solid=True, cover="heavy"),
    **{str(height): Terrain(f"height {height}", height=height) for height in range(1, 10)},
}

UNSEEN_TERRAIN = Terrain("unseen", solid=True, opaque=True)
"""It stands in a player's map for what the side has not seen. No file may use its character."""
