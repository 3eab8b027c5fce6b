"""What a side knows of the map: the terrain that it has seen, and where those in sight stand."""

from collections.abc import Collection
from operator import or_

from tierce_engine.data.records import changed
from tierce_engine.model.map import Ground, MapState
from tierce_engine.model.state import AnyFight, AnyFighter
from tierce_engine.secrecy.hiding import in_sight, seeing_sides
from tierce_engine.space.grid import sides_of
from tierce_engine.space.hexes import Hex
from tierce_engine.space.terrain import UNSEEN

_GROUNDS_KEPT = 16
_masked: dict[tuple[int, tuple[int, ...]], tuple[Ground, Ground]] = {}


class SeenHexes:
    def __init__(self, rows: tuple[int, ...]) -> None:
        self.rows = rows

    def __contains__(self, hex: object) -> bool:
        if not (isinstance(hex, Hex) and 0 <= hex.row < len(self.rows) and hex.q >= 0):
            return False
        return bool(self.rows[hex.row] >> hex.q & 1)


def terrain_seen(fight: AnyFight, sides: Collection[str]) -> tuple[int, ...] | None:
    """For each row, a bit for each hex that these sides see or have seen. None if they know the whole map."""
    state, seeing = fight.map, seeing_sides(fight, sides)
    if state is None or not state.fog or state.ground.grid.is_open or not seeing:
        return None
    grid = state.ground.grid
    rows = [0] * grid.height
    for side in seeing:
        for row, bits in state.seen.get(side, {}).items():
            rows[int(row)] |= int(bits, 16)
    for who, position in state.positions.items():
        if fight.fighters[who].side in seeing:
            rows = list(map(or_, rows, grid.view_from(Hex.named(position.hex))))
    return tuple(rows)


def with_view_remembered(fight: AnyFight, fighter: AnyFighter) -> AnyFight:
    """Keep what a fighter's side sees now, before it moves or the ground changes. Only players need such a memory."""
    state, side = fight.map, fighter.side
    if not (state and fight.clock.round and state.fog and not state.ground.grid.is_open):
        return fight
    if not any(one.player and one.side == side for one in fight.fighters.values()):
        return fight
    rows = terrain_seen(fight, (side,)) or ()
    seen = {**state.seen.get(side, {}), **{str(row): f"{bits:x}" for row, bits in enumerate(rows) if bits}}
    return (
        fight if seen == state.seen.get(side) else changed(fight, map=changed(state, seen={**state.seen, side: seen}))
    )


def known_map(fight: AnyFight, sides: Collection[str]) -> MapState | None:
    """The map built up from what these sides know. It has no fog, since what they cannot see is not on it."""
    state = fight.map
    if state is None:
        return None
    seen = terrain_seen(fight, sides)
    positions = {who: one for who, one in state.positions.items() if in_sight(fight, sides, fight.fighters[who])}
    moves = {who: move for who, move in state.moves.items() if fight.fighters[who].side in sides}
    return MapState(_known_ground(state.ground, seen) if seen else state.ground, positions, fog=False, moves=moves)


def _known_ground(ground: Ground, seen: tuple[int, ...]) -> Ground:
    """Each key that is typed asks for this again, and a new `Ground` would have to be indexed afresh."""
    if (id(ground), seen) not in _masked:
        if len(_masked) >= _GROUNDS_KEPT:
            _masked.clear()
        rows = tuple(
            "".join(mark if bits >> column & 1 else UNSEEN for column, mark in enumerate(marks))
            for marks, bits in zip(ground.rows, seen, strict=True)
        )
        marks, hexes = set("".join(rows)), SeenHexes(seen)
        legend = {mark: terrain for mark, terrain in ground.legend.items() if mark in marks}
        edges = {edge: kind for edge, kind in ground.edges.items() if any(hex in hexes for hex in sides_of(edge))}
        _masked[id(ground), seen] = ground, Ground(rows, legend, edges)  # holding `ground` keeps its id its own
    return _masked[id(ground), seen][1]
