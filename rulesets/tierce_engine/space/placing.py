"""Where fighters stand when nobody has said: with their sides, or on new ground at the distances that are set."""

from collections.abc import Iterator
from itertools import count

from tierce_engine.api.ruleset import AnyRuleset
from tierce_engine.api.scene import AnyScene
from tierce_engine.data import limits
from tierce_engine.data.errors import Refusal
from tierce_engine.data.records import changed
from tierce_engine.model.map import DIRECTIONS, Ground, MapState, Position
from tierce_engine.model.state import AnyFight, AnyFighter
from tierce_engine.space.grid import Grid, hexes_under
from tierce_engine.space.hexes import Hex
from tierce_engine.space.terrain import OPEN

_MARGIN = 6  # hexes of open ground round the fighters


def position_for(rules: AnyRuleset, fighter: AnyFighter, hex: Hex, facing: int) -> Position:
    size = max(1, min(rules.figure_size(fighter), limits.FIGURE_HEXES))
    return Position(str(hex), DIRECTIONS[facing], size=size)


def obstacle_under(grid: Grid, position: Position) -> str:
    """Why a figure cannot be there, whoever else is."""
    for hex in hexes_under(position):
        if hex not in grid.terrain:
            return "part of it would be off the map"
        if grid.terrain[hex].solid and (grid.terrain[hex].opaque or not position.altitude):
            return f"row {hex.row + 1}, column {str(hex).lstrip('0123456789')} is a {grid.terrain[hex].name}"
    return "a wall would run through it" if grid.splits(hexes_under(position)) else ""


def with_everyone_placed(rules: AnyRuleset, fight: AnyFight) -> AnyFight:
    """Give each newcomer a hex near its side, facing the nearest foe. Drop those who have left, and mend sizes."""
    state = fight.map
    if state is None:
        return fight
    grid, positions = state.ground.grid, {}
    for who, one in state.positions.items():
        if who in fight.fighters:
            size = position_for(rules, fight.fighters[who], Hex(0, 0), 0).size
            positions[who] = one if one.size == size else changed(one, size=size)
    newcomers = [one for one in fight.fighters.values() if one.id not in positions]
    taken = {hex for one in positions.values() for hex in hexes_under(one)}
    sides = list(dict.fromkeys(one.side for one in fight.fighters.values()))
    for fighter in newcomers:
        allies = [Hex.named(one.hex) for who, one in positions.items() if fight.fighters[who].side == fighter.side]
        start = allies[0] if allies else _home(grid, sides.index(fighter.side))
        positions[fighter.id] = _near(
            rules, fighter, grid, start, taken, _nearest_foe(fight, positions, fighter, start)
        )
        taken.update(hexes_under(positions[fighter.id]))
    for fighter in newcomers:  # the first side had nobody to face when it was placed
        here = Hex.named(positions[fighter.id].hex)
        if positions[fighter.id].size == 1 and (foe := _nearest_foe(fight, positions, fighter, here)):
            positions[fighter.id] = changed(positions[fighter.id], facing=DIRECTIONS[here.direction_to(foe)])
    moves = {who: move for who, move in state.moves.items() if who in positions}
    return changed(fight, map=changed(state, positions=positions, moves=moves))


def _nearest_foe(fight: AnyFight, positions: dict[str, Position], fighter: AnyFighter, here: Hex) -> Hex | None:
    foes = (one for one in map(fight.fighters.__getitem__, positions) if one.side != fighter.side and not one.hidden)
    return min((Hex.named(positions[one.id].hex) for one in foes), key=here.distance, default=None)


def _home(grid: Grid, side: int) -> Hex:
    """The west, east, north and south of the map, for the first four sides."""
    down, across = ((2, 1), (2, 3), (1, 2), (3, 2))[side % 4]
    return Hex.at(grid.height * down // 4, grid.width * across // 4)


def _near(rules: AnyRuleset, fighter: AnyFighter, grid: Grid, start: Hex, taken: set[Hex], foe: Hex | None) -> Position:
    for hex in _outward(grid, start):
        if hex not in taken and grid.terrain[hex].footing != "none":
            ahead = hex.direction_to(foe) if foe else 2
            for turn in range(6):
                position = position_for(rules, fighter, hex, (ahead + turn) % 6)
                if taken.isdisjoint(hexes_under(position)) and not obstacle_under(grid, position):
                    return position
    raise Refusal(f"The map has no room left for {fighter.name}.")


def _outward(grid: Grid, start: Hex) -> Iterator[Hex]:
    """Every hex: first those that can be walked to, so that an ally lands in the same room, and nearest first."""
    found, seen = [start], {start}
    for hex in found:
        yield hex
        for other in sorted(hex.neighbours(), key=lambda other: other.q != start.q):
            is_open = other in grid.terrain and not grid.terrain[other].solid and (hex, other) not in grid.barriers
            if is_open and other not in seen:
                seen.add(other)
                found.append(other)
    yield from sorted(grid.terrain.keys() - seen, key=lambda hex: (start.distance(hex), hex))


def open_ground(scene: AnyScene, width: int = 0, height: int = 0) -> MapState:
    """A new map. The first side stands in a column, and each other fighter as far from it as was set."""
    fighters, rules = sorted(scene.fighters, key=lambda one: not one.player), scene.rules
    first = [one for one in fighters if one.side == fighters[0].side]
    gaps = {}
    for one in fighters:
        if one.side != fighters[0].side:
            gaps[one.id] = max(1, round(min(scene.distance(one, other) or 0 for other in first) / rules.hex_size))
    widest, most = max(gaps.values(), default=0), max(len(first), len(gaps))
    if widest + 2 > (width or limits.MAP_SIDE):
        raise Refusal(f"The sides are {widest:,} hexes apart, and the map is {width or limits.MAP_SIDE} wide.")
    width = width or min(limits.MAP_SIDE, widest + 2 * _MARGIN + 2 + most // 20)
    height = height or min(limits.MAP_SIDE, min(most, 30) + 2 * _MARGIN)
    ground = Ground((OPEN * width,) * height)
    home = Hex.at(height // 2, (width - widest - 1) // 2)
    positions, taken = {}, set[Hex]()
    for fighter in (*first, *(one for one in fighters if one.id in gaps)):
        gap = gaps.get(fighter.id, 0)
        column = _down_and_up(Hex.at(home.row, home.q + gap), ground.grid)
        start = next((hex for hex in column if hex not in taken), home)
        positions[fighter.id] = _near(rules, fighter, ground.grid, start, taken, home if gap else start.step(2))
        taken.update(hexes_under(positions[fighter.id]))
    return MapState(ground, {one.id: positions[one.id] for one in scene.fighters})


def _down_and_up(middle: Hex, grid: Grid) -> Iterator[Hex]:
    for far in count():
        if not (hexes := [hex for hex in (middle.step(3, far), middle.step(0, far)) if hex in grid.terrain]):
            return
        yield from hexes
