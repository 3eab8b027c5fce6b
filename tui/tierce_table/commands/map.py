"""`map`: showing the map, or for the game master laying one out."""

import re
from typing import Any

from tierce_engine.data import limits
from tierce_engine.data.decoding import from_data
from tierce_engine.data.errors import BadData, Refusal
from tierce_engine.data.text import fold
from tierce_table.language.syntax import Word

USAGE = "It goes: map, map 30x20, map FILE, map fog=off, or map off."


def map_order(words: tuple[Word, ...]) -> dict[str, Any]:
    """What follows `map`, as the data of the engine's command."""
    if not words:
        return {}
    text = " ".join(word.text for word in words)
    if fold(words[0].key) == "fog" and not words[1:]:
        try:
            return {"fog": from_data(bool, text)}
        except BadData as error:
            raise Refusal(f"fog {error}.") from None
    if any(word.key for word in words):
        raise Refusal(USAGE)
    if text.lower() == "off":
        return {"off": True}
    if found := re.fullmatch(r"(\d{1,6}) ?[x×] ?(\d{1,6})", text, re.IGNORECASE):
        size = [int(found[1]), int(found[2])]
        if not all(2 <= side <= limits.MAP_SIDE for side in size):
            raise Refusal(f"A map is from 2 to {limits.MAP_SIDE} hexes each way.")
        return {"size": size}
    raise Refusal(USAGE)
