"""The movement that follows an attack on a map: the rest of a Move By, and running on after a missed Move Through."""

from collections.abc import Iterator
from itertools import count

from tierce_engine import Hex, HexMap, Movement, Route, Steps
from tierce_hero.combat import maneuvers
from tierce_hero.combat.attack.form import AttackOrder
from tierce_hero.combat.attack.to_hit import Attack
from tierce_hero.combat.movement.allowance import Allowance, movement_barred, movement_of, take_altitude
from tierce_hero.combat.movement.before_attack import passes_target
from tierce_hero.combat.position import hexes_in
from tierce_hero.state import Fighter, Scene


def route_onward(scene: Scene, order: AttackOrder, attack: Attack, allowance: Allowance) -> Route | None:
    """From where the attack is made, the way that the attacker would go on. It is fixed before the target answers."""
    board, attacker = scene.space.map, scene[attack.attacker]
    if not board:
        return None
    movement = movement_of(scene, attacker, allowance)
    if passes_target(attack):
        end = order.to or _just_past(board, attack, movement)
        return board.route(attacker, movement, to=end, face=order.face) if end else None
    if attack.maneuver is maneuvers.MOVE_THROUGH:
        return _straight_on(scene, board, attack, movement)
    return None


def _just_past(board: HexMap, attack: Attack, movement: Movement) -> str:
    """A Move By that names no hex ends on the far side of the target, and out of his reach if the metres allow."""
    start, costs = board.moved(attack.attacker).path[0], board.reachable(attack.attacker, movement)
    near = [hex for hex in costs if board.hexes_between(hex, attack.target) <= 2]
    beyond = [hex for hex in near if start.distance(hex) > start.distance(board.hex_of(attack.attacker))]
    return str(max(beyond, key=lambda hex: (start.distance(hex), -costs[hex]))) if beyond else ""


def _straight_on(scene: Scene, board: HexMap, attack: Attack, movement: Movement) -> Route | None:
    """Through the target's place and as far beyond as it takes to stop, but short of anything in the way."""
    who, usual = attack.attacker, movement.through
    here, theirs = board.hex_of(who), board.hexes_of(attack.target)

    def through(other: Fighter) -> float | None:
        return usual(other) if usual and other.id != attack.target else 0

    def beyond_target() -> Iterator[Hex]:
        nearest = board.nearest_hex(who, attack.target)
        line = (nearest.step(here.direction_to(nearest), hexes) for hexes in count(1))
        return (hex for hex in line if hex not in theirs)

    movement = movement._replace(through=through)
    within_reach, end = board.reachable(who, movement), None
    hexes_to_stop = max(1, hexes_in(attack.velocity / scene.options.acceleration))
    for _, hex in zip(range(hexes_to_stop), beyond_target(), strict=False):
        if hex not in within_reach or not board.has_line(here, hex):
            break
        end = hex
    return board.route(who, movement, to=str(end)) if end else None


def run_on(scene: Scene, attack: Attack, route: Route, allowance: Allowance, *, hit: bool) -> Steps[None]:
    """A Move By goes on, hit or miss. A Move Through or a Grab By that hits ends there."""
    board, attacker = scene.space.map, scene[attack.attacker]
    stops_on_a_hit = attack.maneuver is not maneuvers.MOVE_BY
    cannot_move = attacker.status.stunned or movement_barred(attacker)
    if not board or (hit and stops_on_a_hit) or cannot_move:
        return
    route = _short_of_anyone(board, attack, route)
    if route.strides:
        yield from board.walk(route)
        scene.say(f"{attacker} runs on to {board.hex_of(attacker)}.")
        take_altitude(scene, attacker.id, allowance)


def _short_of_anyone(board: HexMap, attack: Attack, route: Route) -> Route:
    """The target may have dived, or been knocked, to where the route ends."""
    if route.end not in board.hexes_of(attack.target):
        return route
    strides = list(route.strides)
    while strides and board.fighters_in([strides[-1].hex]):
        strides.pop()
    return route._replace(strides=tuple(strides))
