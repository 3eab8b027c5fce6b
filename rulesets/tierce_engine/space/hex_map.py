"""The map as a ruleset sees it, through `scene.space.map`. Distances here are in hexes, and directions are 0 to 5."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias, get_args

from tierce_engine.api.movement import Movement, Route
from tierce_engine.api.scene import AnyScene
from tierce_engine.data.errors import Refusal
from tierce_engine.data.records import changed
from tierce_engine.model.log import mention
from tierce_engine.model.map import DIRECTIONS, Cover, MapState, Move, Position, Terrain
from tierce_engine.model.state import AnyFighter, Fighter, Who, id_of
from tierce_engine.model.steps import Steps
from tierce_engine.secrecy.hiding import in_sight
from tierce_engine.secrecy.terrain import with_view_remembered
from tierce_engine.space import shapes
from tierce_engine.space.grid import Grid, edge_name, hexes_under
from tierce_engine.space.hexes import NAME, Arc, Hex, arc_of, lines
from tierce_engine.space.painting import painted, with_edge
from tierce_engine.space.routes import Planner
from tierce_engine.space.terrain import DOOR, RUBBLE, USUAL_TERRAIN, WALL

Where: TypeAlias = Hex | Who
"""A hex, a hex's name, a fighter or a fighter's id."""

_COVERS: tuple[Cover, ...] = get_args(Cover)


class Pushed(NamedTuple):
    """How far a fighter was forced, and what stopped it short. The map's edge stops it with neither."""

    hexes: int
    direction: int
    obstacle: Terrain | None = None
    fighter: AnyFighter | None = None


class Moved(NamedTuple):
    """A fighter's movement in the action under way. `path` begins where it stood."""

    path: tuple[Hex, ...]
    spent: float

    @property
    def hexes(self) -> int:
        return len(self.path) - 1


class HexMap:
    def __init__(self, scene: AnyScene) -> None:
        self.scene = scene
        self.halted = False  # the ruleset has stopped the walk under way

    @property
    def state(self) -> MapState:
        state = self.scene.fight.map
        assert state is not None
        return state

    @property
    def grid(self) -> Grid:
        return self.state.ground.grid

    def update(self, **values: Any) -> None:
        self.scene.fight = changed(self.scene.fight, map=changed(self.state, **values))

    # Where things are

    def position(self, who: Who) -> Position:
        try:
            return self.state.positions[id_of(who)]
        except KeyError:
            raise Refusal(f"{mention(id_of(who))} is no longer in the fight.") from None

    def hex_of(self, where: Where) -> Hex:
        """Of a big figure, its head's."""
        return self.hexes_of(where)[0]

    def hexes_of(self, where: Where) -> tuple[Hex, ...]:
        if isinstance(where, Hex):
            return (where,)
        if isinstance(where, str) and where not in self.state.positions and NAME.fullmatch(where):
            return (self.grid.hex_named(where),)
        return hexes_under(self.position(where))

    def facing_of(self, who: Who) -> int:
        return DIRECTIONS.index(self.position(who).facing)

    def terrain_at(self, where: Where) -> Terrain:
        return self.grid.terrain[self.hex_of(where)]

    def height_of(self, where: Where) -> float:
        """The ground's height and a flier's altitude, in the game's unit."""
        is_fighter = isinstance(where, Fighter) or where in self.state.positions
        return self.terrain_at(where).height + (self.position(where).altitude if is_fighter else 0)  # type: ignore[arg-type]

    def fighters_in(self, hexes: Iterable[Hex]) -> list[AnyFighter]:
        """Everyone with any part in these hexes, seen or not, in the order of the hexes."""
        places = {hex: place for place, hex in reversed(list(enumerate(hexes)))}
        found = [
            (min(inside), one)
            for one in self.scene.fighters
            if (inside := [places[hex] for hex in self.hexes_of(one) if hex in places])
        ]
        return [one for _, one in sorted(found, key=lambda pair: pair[0])]

    def known_to(self, who: Who) -> list[AnyFighter]:
        """The other fighters whom this one's side can see."""
        fight, own, me = self.scene.fight, self.scene.side_of(who), id_of(who)
        return [one for one in fight.fighters.values() if one.id != me and in_sight(fight, own, one)]

    # Between two places

    def nearest_hex(self, start: Where, other: Where) -> Hex:
        theirs = self.hexes_of(other)
        return min(theirs, key=self.hex_of(start).distance) if theirs[1:] else theirs[0]

    def hexes_between(self, start: Where, other: Where) -> int:
        """From one's head to the other's nearest hex."""
        return self.hex_of(start).distance(self.nearest_hex(start, other))

    def arc(self, who: Who, other: Where) -> Arc:
        """Where something lies from a fighter. In one hex, that is the side by which one of the two came in."""
        own, there = self.position(who), self.nearest_hex(who, other)
        here = Hex.named(own.hex)
        if there == here and not isinstance(other, Hex) and id_of(other) in self.state.positions:
            if came_from := self.position(other).came_from:
                there = Hex.named(came_from)
            elif own.came_from:
                there = here.step(Hex.named(own.came_from).direction_to(here))
        return arc_of(here, DIRECTIONS.index(own.facing), there)

    def has_line(self, start: Where, other: Where) -> bool:
        """Whether no wall or closed door lies between, whatever the facing."""
        here = self.hex_of(start)
        return any(self.grid.has_line(here, hex) for hex in self.hexes_of(other))

    def in_the_way(
        self, who: Who, other: Where, counts: Callable[[AnyFighter], bool] = lambda fighter: True
    ) -> list[AnyFighter]:
        """Those between, of the fighters that `who` can see, on the clear path that has fewest."""
        here, there = self.hex_of(who), self.nearest_hex(who, other)
        if here.distance(there) < 2:
            return []
        others = [one for one in self.known_to(who) if there not in self.hexes_of(one) and counts(one)]
        paths = self.grid.clear_paths(here, there) or lines(here, there)
        found = ([one for one in others if not set(path[:-1]).isdisjoint(self.hexes_of(one))] for path in paths)
        fewest: list[AnyFighter] = min(found, key=len)
        return sorted(fewest, key=lambda one: self.hexes_between(who, one))

    def cover(self, start: Where, other: Where) -> Cover:
        """What shelters the other, in its own hex or the one before it, on the path that is kinder to the attacker."""
        here, there, terrain = self.hex_of(start), self.nearest_hex(start, other), self.grid.terrain
        if here.distance(there) < 2:
            return "none"
        paths = self.grid.clear_paths(here, there) or lines(here, there)
        covers = ([terrain[hex].cover for hex in path[-2:] if hex in terrain] for path in paths)
        return min((max(both, key=_COVERS.index) for both in covers), key=_COVERS.index)

    def line_of_fire(self, start: Where, toward: Where, length: int) -> list[Hex]:
        """The hexes of both paths, nearest first, past `toward` if need be, until a wall or the map's edge."""
        here, grid, found = self.hex_of(start), self.grid, []
        for path in lines(here, self.nearest_hex(start, toward), min(length, grid.width + grid.height)):
            for before, hex in zip([here, *path], path, strict=False):
                if hex not in grid.terrain or hex in grid.opaque or (before, hex) in grid.barriers:
                    break
                found.append(hex)
        return sorted(dict.fromkeys(found), key=here.distance)

    # Shapes. Each leaves out the hexes that walls shelter from its origin.

    def radius(self, centre: Where, rings: int) -> list[Hex]:
        return self._reached(centre, shapes.radius(self.grid.terrain, self.hex_of(centre), int(rings)))

    def cone(self, origin: Where, toward: Where, length: float, width: float) -> list[Hex]:
        """A hex wide at its source, and `width` at `length`."""
        hexes = shapes.cone(self.grid.terrain, self.hex_of(origin), self.hex_of(toward), length, width)
        return self._reached(origin, hexes)

    def line(self, origin: Where, toward: Where, length: float, width: float = 1) -> list[Hex]:
        hexes = shapes.line(self.grid.terrain, self.hex_of(origin), self.hex_of(toward), length, width)
        return self._reached(origin, hexes)

    def _reached(self, origin: Where, hexes: list[Hex]) -> list[Hex]:
        here, grid = self.hex_of(origin), self.grid
        return [hex for hex in hexes if hex not in grid.opaque and grid.has_line(here, hex)]

    def scatter(self, aimed_at: Where, direction: int, hexes: int) -> Hex:
        """Where something lands that goes astray. It falls short of a wall or the map's edge."""
        here = self.hex_of(aimed_at)
        way = self.line_of_fire(here, here.step(direction), hexes)
        return way[-1] if way else here

    # Planning a move

    def route(
        self,
        who: Who,
        movement: Movement,
        *,
        to: str = "",
        via: Sequence[str] = (),
        face: str = "",
        target: Who = "",
        reach: Collection[int] | None = None,
        prefer: Callable[[Hex], float] | None = None,
    ) -> Route:
        """The cheapest way `to` a hex, or as far as the points go toward a fighter. Raises `Refusal` if there is none.

        With no `to`, it goes only as far as it must to have `target` at one of the distances in `reach`, with a clear
        line. `prefer` scores the hexes that would do, for a tactic. It ends facing `face`, or else the target.
        """
        scene = self.scene
        planner = Planner(self, scene[who], movement)
        return planner.route(to, via, face, scene[target] if target else None, reach, prefer)

    def reachable(self, who: Who, movement: Movement) -> dict[Hex, float]:
        """Each other hex in which a move can end, with its least cost."""
        return Planner(self, self.scene[who], movement).reachable()

    def free_neighbours(self, who: Who) -> list[Hex]:
        """The adjacent hexes that a fighter could step into, as far as its side knows."""
        return list(self.reachable(who, Movement(points=0, least=1)))

    def moved(self, who: Who) -> Moved:
        move = self.state.moves.get(id_of(who))
        return Moved(tuple(map(Hex.named, move.path)), move.spent) if move else Moved((self.hex_of(who),), 0)

    def was_paused(self, who: Who) -> bool:
        """Whether the action under way has begun already, and its move was paused for someone to cut in."""
        move = self.state.moves.get(id_of(who))
        return bool(move and move.paused)

    # Moving

    def place(self, who: Who, hex: Hex, facing: int | None = None) -> None:
        """Put a fighter somewhere, whatever is in the way."""
        scene, old = self.scene, self.position(who)
        facing_name = old.facing if facing is None else DIRECTIONS[facing % 6]
        new = changed(old, facing=facing_name)
        if (name := str(hex)) != old.hex:
            if not scene.quiet:
                scene.fight = with_view_remembered(scene.fight, scene[who])
            shared = any(other.hex == name for other in self.state.positions.values())
            new = changed(new, hex=name, came_from=old.hex if shared else "")
        if new != old:
            positions = {**self.state.positions, id_of(who): new}
            if new.hex != old.hex:  # whoever is left behind or joined is now the one who was there first
                for other, position in positions.items():
                    if position.came_from and position.hex in (old.hex, new.hex) and other != id_of(who):
                        positions[other] = changed(position, came_from="")
            self.update(positions=positions)

    def turn(self, who: Who, facing: int) -> None:
        self.place(who, self.hex_of(who), facing)

    def set_altitude(self, who: Who, altitude: float) -> None:
        position = changed(self.position(who), altitude=float(max(0, altitude)))
        self.update(positions={**self.state.positions, id_of(who): position})

    def step(self, who: Who, hex: Hex, facing: int | None = None) -> bool:
        """Enter a hex, unless a hidden foe is in it: then that foe is revealed, and the fighter stays."""
        if self._walks_into(self.scene[who], hex):
            return False
        self.place(who, hex, facing)
        return True

    def _walks_into(self, fighter: AnyFighter, hex: Hex) -> AnyFighter | None:
        scene = self.scene
        for other in scene.fighters:
            lurks = other.hidden and other.side != fighter.side and not scene.rules.is_out(other)
            if lurks and hex in self.hexes_of(other):
                scene.put(changed(other, hidden=False))
                scene.say(f"{fighter} runs into {other}, in {hex}.")
                return scene[other]
        return None

    def walk(self, route: Route, pause: Callable[[], bool] = lambda: False) -> Steps[bool]:
        """Follow a route hex by hex, with the ruleset's `entered` hook at each. Returns whether it got to the end.

        The engine does this for an action's `route`. Call it for movement after or within the action.
        """
        scene, who = self.scene, route.who
        known = {one.id for one in self.known_to(who)}
        self.halted = False
        for stride in route.strides:
            left = self.hex_of(who)
            yield from scene.rules.leaving(scene, scene[who], stride.hex) or ()
            if self.halted:
                return False
            met = [one for one in self.fighters_in([stride.hex]) if one.id != who and one.id not in known]
            if not all(one.hidden or scene.rules.is_out(one) for one in met):
                return False  # a foe who was round a corner when the route was chosen
            if not self.step(who, stride.hex, stride.facing):
                return False
            self.record(who, left, stride.cost)
            yield from scene.rules.entered(scene, scene[who], left) or ()
            if self.halted or who not in scene or scene.rules.is_out(scene[who]) or pause():
                return False
        self.turn(who, route.facing)
        if route.cost != self.moved(who).spent:
            self.record(who, self.hex_of(who), route.cost)
        return True

    def halt(self) -> None:
        """From the `leaving` or `entered` hook: the move ends in this hex."""
        self.halted = True

    def end_move(self, who: Who) -> None:
        """Forget how far a fighter has come: after a `walk` out of turn, or once a cancelled move is paid for."""
        self.update(moves={other: move for other, move in self.state.moves.items() if other != id_of(who)})

    def record(self, who: Who, left: Hex, spent: float) -> None:
        """Add the hex that a fighter is now in to the move under way."""
        move, here = self.state.moves.get(id_of(who)) or Move((str(left),)), self.position(who).hex
        path = move.path if move.path[-1] == here else (*move.path, here)
        self.update(moves={**self.state.moves, id_of(who): changed(move, path=path, spent=float(spent))})

    def suppose(self, route: Route) -> None:
        """Put a fighter at the end of a route with none of its consequences. For a draft of the scene."""
        for stride in route.strides:
            left = self.hex_of(route.who)
            self.place(route.who, stride.hex)
            self.record(route.who, left, stride.cost)
        self.turn(route.who, route.facing)
        self.record(route.who, route.end, route.cost)

    def push(self, who: Who, direction: int, hexes: int) -> Pushed:
        """Force a fighter straight along, keeping its facing. It stops short of anything solid or anyone standing."""
        scene, grid = self.scene, self.grid
        for gone in range(hexes):
            own = self.hexes_of(who)
            for hex in own:
                ahead = hex.step(direction)
                if ahead not in grid.terrain:
                    return Pushed(gone, direction)
                if (hex, ahead) in grid.barriers:
                    is_door = self.state.ground.edges[edge_name(hex, direction)] == "door"
                    return Pushed(gone, direction, USUAL_TERRAIN[DOOR if is_door else WALL])
                terrain, height = grid.terrain[ahead], self.height_of(who)
                is_low = not terrain.opaque and self.position(who).altitude > 0
                if (terrain.solid and not is_low) or terrain.height > height + 1:
                    return Pushed(gone, direction, terrain)
                self._walks_into(scene[who], ahead)
                standing = (one for one in self.fighters_in([ahead]) if not scene.rules.is_out(one))
                if other := next((one for one in standing if one.id != id_of(who)), None):
                    return Pushed(gone, direction, fighter=other)
            self.place(who, own[0].step(direction))
        return Pushed(hexes, direction)

    def away_from(self, who: Who, source: Where) -> int:
        """The direction straight away from something. From the fighter's own hex, the way that the other faces."""
        here, there = self.hex_of(who), self.hex_of(source)
        if here != there:
            return there.direction_to(here)
        is_fighter = not isinstance(source, Hex) and id_of(source) in self.state.positions
        return self.facing_of(source) if is_fighter else (self.facing_of(who) + 3) % 6  # type: ignore[arg-type]

    def break_through(self, who: Who, direction: int) -> None:
        """Destroy the wall, door or other obstacle that stopped a push, leaving bad footing where it filled a hex."""
        ground, grid = self.state.ground, self.grid
        for hex in self.hexes_of(who):
            ahead = hex.step(direction)
            if (hex, ahead) in grid.barriers:
                ground = with_edge(ground, hex, direction, None)
            elif ahead in grid.terrain and grid.terrain[ahead].solid:
                ground = painted(ground, [ahead], RUBBLE)
        self.update(ground=ground)
