"""A fighter's own movement: planning it, and making it hex by hex."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from tierce_engine.api.movement import Movement, Route
from tierce_engine.data.errors import Refusal
from tierce_engine.data.records import changed
from tierce_engine.model.map import DIRECTIONS, Move
from tierce_engine.model.state import AnyFighter, Who, id_of
from tierce_engine.model.steps import Steps
from tierce_engine.secrecy.hiding import in_sight
from tierce_engine.secrecy.terrain import known_ground, with_view_remembered
from tierce_engine.space.hex_map.places import Places
from tierce_engine.space.hex_map.routes import Planner
from tierce_engine.space.hexes import Hex
from tierce_engine.space.paths import Search


class Moved(NamedTuple):
    """A fighter's movement in the action under way. `path` begins where it stood."""

    path: tuple[Hex, ...]
    spent: float

    @property
    def hexes(self) -> int:
        return len(self.path) - 1


class Moving(Places):
    halted = False  # the ruleset has stopped the walk under way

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
        mover, order = scene[who], (to, via, face, scene[target] if target else None, reach, prefer)
        # A player's fighter goes by the ground as the side knows it if it can, just as the player's preview does.
        unseen = (one in scene and not in_sight(scene.fight, (mover.side,), scene[one]) for one in (target, to))
        by_the_player = mover.player and not mover.tactic and not any(unseen)
        if by_the_player and (known := known_ground(scene.fight, (mover.side,))) is not self.state.ground:
            with suppress(Refusal):
                if not (route := Planner(self, known.grid, mover, movement).route(*order)).problem:
                    return route
        return Planner(self, self.grid, mover, movement).route(*order)

    def reachable(self, who: Who, movement: Movement) -> dict[Hex, float]:
        """Each other hex in which a move can end, with its least cost."""
        return Planner(self, self.grid, self.scene[who], movement).reachable()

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

    def place(self, who: Who, hex: Hex, facing: int | None = None) -> None:
        """Put a fighter somewhere, whatever is in the way."""
        scene, old = self.scene, self.position(who)
        facing_name = old.facing if facing is None else DIRECTIONS[facing % 6]
        new = changed(old, facing=facing_name)
        if (name := str(hex)) != old.hex:
            if not scene.quiet:
                scene.fight = with_view_remembered(scene.fight, scene[who].side)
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

    def note_whether_down(self, fighter: AnyFighter) -> None:
        """The scene calls this when a fighter changes. Sight is worked out without the rules, so the map keeps it."""
        scene, position = self.scene, self.state.positions.get(fighter.id)
        if position and position.down != scene.rules.is_out(fighter):
            if not scene.quiet:
                scene.fight = with_view_remembered(scene.fight, fighter.side)
            self.update(positions={**self.state.positions, fighter.id: changed(position, down=not position.down)})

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
            if all(hex != stride.hex for _, hex, _ in Search(self.grid, route.movement, {}).exits(left)):
                return False  # the ground has changed since the side saw it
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
