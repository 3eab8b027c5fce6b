"""`map`, when the game master lays a map out, changes its fog or puts it away."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tierce_engine.api.scene import AnyScene
from tierce_engine.data import limits
from tierce_engine.data.decoding import from_data
from tierce_engine.data.errors import BadData, Refusal
from tierce_engine.data.text import fold
from tierce_engine.gm.commands import LAY_MAP
from tierce_engine.model.state import Command, TypedAhead
from tierce_engine.space.reading import with_map
from tierce_saves.files import FileError, named_in_file
from tierce_table.language.syntax import Word
from tierce_table.seats import Seat

if TYPE_CHECKING:
    from tierce_table.table import Table

USAGE = "It goes: map, map 30x20, map FILE, map FILE square=10ft, map fog=off, or map off."


def change_map(table: "Table", seat: Seat, words: tuple[Word, ...], line: str) -> None:
    scene, notes = table.scene, list[str]()
    data = _order(scene, seat, words, notes)
    # An open action is run again on the new map. Only a first map of open ground is sure to leave it as it was.
    if "fog" not in data and (waiting := scene.open_actions):
        if scene.fight.map or "table" in data:
            raise Refusal(f"The {waiting[-1].action} is still open. Answer it or undo it, and then change the map.")
        data["engaged"] = {
            one.actor: one.values.get("target") or scene[one.actor].foe for one in waiting if one.actor in scene
        }
    table.run(Command(LAY_MAP.name, values={"data": data}), TypedAhead(), line)
    for note in notes:
        table.notify(note)


def _order(scene: AnyScene, seat: Seat, words: tuple[Word, ...], notes: list[str]) -> dict[str, Any]:
    """What follows `map`, as the data of the engine's command."""
    text = " ".join(word.text for word in words if not word.key)
    keys = {fold(word.key): word.text for word in words if word.key}
    size = re.fullmatch(r"(\d{1,6}) ?[x×] ?(\d{1,6})", text, re.IGNORECASE)
    if not words:
        return {}
    if keys.keys() == {"fog"} and not text:
        try:
            return {"fog": from_data(bool, keys["fog"])}
        except BadData as error:
            raise Refusal(f"fog {error}.") from None
    if text.lower() == "off" and not keys:
        return {"off": True}
    if size and not keys:
        if not all(2 <= int(side) <= limits.MAP_SIDE for side in size.groups()):
            raise Refusal(f"A map is from 2 to {limits.MAP_SIDE} hexes each way.")
        return {"size": [int(side) for side in size.groups()]}
    if size or not text or keys.keys() - {"square"}:
        raise Refusal(USAGE)
    if not seat.uses_files:
        raise Refusal("This seat cannot read files.")
    return {"table": _from_file(scene, named_in_file(Path(), text), keys.get("square"), notes)}


def _from_file(scene: AnyScene, path: Path, square: str | None, notes: list[str]) -> dict[str, Any]:
    """Read the file now, so that the save holds the map and not a path."""
    from tierce_saves.encounter.maps import read_map_file

    try:
        keys = read_map_file(scene.rules, scene.fight, path, square, notes)
        with_map(scene.rules, scene.fight, keys)
    except FileError as error:
        raise Refusal(str(error) if path.suffix else f"{error} {USAGE}") from None
    except BadData as error:
        raise Refusal("\n".join(f"{path}: {fault}" for fault in error.faults)) from None
    return keys
