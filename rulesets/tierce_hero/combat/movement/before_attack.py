"""The movement that comes before an attack: a Half Move, or the run of a Move By, a Move Through or the like."""

from collections.abc import Callable

from tierce_engine import Hex, HexMap, Refusal, Route
from tierce_hero.combat import maneuvers
from tierce_hero.combat.attack.form import AttackOrder
from tierce_hero.combat.attack.to_hit import Attack
from tierce_hero.combat.maneuvers import is_moving
from tierce_hero.combat.movement.allowance import (
    Allowance,
    allowance_of,
    altitude_in_reach,
    movement_barred,
    movement_of,
    with_height_checked,
)
from tierce_hero.combat.position import HEX, reach_of
from tierce_hero.state import Scene
from tierce_hero.turns.phases import HALF_PHASE, halves_left, phase_refusal

_ANY_RANGE = range(400)  # hexes, which spans the largest map


def passes_target(attack: Attack) -> bool:
    """Whether the attack is made on the way to somewhere else."""
    return attack.maneuver is maneuvers.MOVE_BY or attack.maneuver is maneuvers.GRAB_BY


def attack_allowance(scene: Scene, order: AttackOrder, attack: Attack) -> Allowance:
    """A Half Move, or all that is left of the Phase if the maneuver includes the move."""
    attacker, up = scene[attack.attacker], float(order.up) if order.up is not None else None
    if up is None and not attack.is_ranged:
        up = altitude_in_reach(scene, attacker, attack.target, reach_of(attacker, attack.weapon))
    halves = halves_left(scene, attacker) if is_moving(attack.maneuver) else HALF_PHASE
    return allowance_of(scene, attacker, halves, fly=order.fly, up=up)


def top_velocity(scene: Scene, who: str, allowance: Allowance) -> int:
    """All his metres, if on a map the run has been long enough to build up to them."""
    board = scene.space.map
    if not board:
        return allowance.metres
    metres_run = HEX * board.moved(who).hexes + round(abs(allowance.rise))
    return min(allowance.metres, scene.options.acceleration * metres_run)


def distances_for(scene: Scene, attack: Attack) -> range:
    """In hexes, those at which an attack can be made."""
    if attack.is_ranged:
        return _ANY_RANGE
    spread = attack.power.area.size if attack.power and attack.power.area else 0  # an area spreads from its owner
    return range(max(spread, reach_of(scene[attack.attacker], attack.weapon)) // HEX + 1)


def half_move_barred(scene: Scene, attack: Attack) -> str | None:
    """Why the attacker cannot move before this attack."""
    attacker = scene[attack.attacker]
    if reason := movement_barred(attacker):
        return reason
    if is_moving(attack.maneuver):
        return None
    if halves_left(scene, attacker) < HALF_PHASE + attack.halves:
        return f"{attacker} has too little of the Phase left to move first."
    return phase_refusal(scene, attacker, HALF_PHASE)


def attack_route(scene: Scene, board: HexMap, order: AttackOrder, attack: Attack) -> Route:
    """To the hex that the order names, or else only as far as the attack needs.

    An attacker who would have to move and cannot stays where he is, so that `force` makes the attack from there.
    A shooter is then told that he has no clear line.
    """
    attacker, target = scene[attack.attacker], scene[attack.target]
    allowance = attack_allowance(scene, order, attack)
    movement = movement_of(scene, attacker, allowance)
    to = "" if passes_target(attack) else order.to
    is_chosen = bool(to or order.via)

    def staying(problem: str) -> Route:
        return board.route(attacker, movement, face=order.face, target=target)._replace(problem=problem)

    if attack.hex or target.id == attacker.id:  # there is nobody to close with
        return _route_without_target(scene, board, order, attack, allowance)
    try:
        route = board.route(
            attacker,
            movement,
            to=to,
            via=order.via,
            face=order.face,
            target=target,
            reach=distances_for(scene, attack),
            prefer=None if to else _preference(scene, board, order, attack),
        )
    except Refusal as no_way:
        if is_chosen:
            raise
        return staying("" if attack.is_ranged else str(no_way))

    route = with_height_checked(route, attacker, order, allowance)
    if (route.strides or allowance.rise) and (barred := half_move_barred(scene, attack)):
        route = route._replace(problem=barred if is_chosen else f"{target} is out of reach. {barred}")
    if not route.problem or is_chosen:
        return route
    return staying("" if attack.is_ranged and route.strides else route.problem)


def _route_without_target(
    scene: Scene, board: HexMap, order: AttackOrder, attack: Attack, allowance: Allowance
) -> Route:
    attacker = scene[attack.attacker]
    route = board.route(attacker, movement_of(scene, attacker, allowance), to=order.to, via=order.via, face=order.face)
    route = with_height_checked(route, attacker, order, allowance)
    barred = (route.strides or allowance.rise) and half_move_barred(scene, attack)
    return route._replace(problem=barred) if barred else route


def _preference(scene: Scene, board: HexMap, order: AttackOrder, attack: Attack) -> Callable[[Hex], float] | None:
    """Among the hexes in reach of the target: one on the way to where a Move By ends, or one that is level enough."""
    if attack.is_ranged:
        return None
    if passes_target(attack) and order.to:
        start, end = board.hex_of(attack.attacker), board.hex_of(order.to)
        return lambda hex: -start.distance(hex) - hex.distance(end)
    ground, reach = board.terrain_at(attack.target).height, reach_of(scene[attack.attacker], attack.weapon)
    if ground == board.terrain_at(attack.attacker).height:
        return None
    return lambda hex: abs(board.terrain_at(hex).height - ground) <= reach
