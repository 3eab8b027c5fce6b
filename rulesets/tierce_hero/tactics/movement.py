"""How the tactics move on a map: they close, go round behind, keep a line of fire, and back off to shoot."""

from collections.abc import Callable

from tierce_engine import Command, Hex, HexMap, Refusal
from tierce_hero.combat.attack.form import AttackOrder
from tierce_hero.combat.attack.to_hit import Attack
from tierce_hero.combat.movement.allowance import movement_of, take_altitude, with_height_checked
from tierce_hero.combat.movement.before_attack import attack_allowance, distances_for, half_move_barred
from tierce_hero.combat.movement.move import MoveOrder, move_allowance, move_route
from tierce_hero.combat.position import has_line, metres_to_reach, range_to
from tierce_hero.state import Fighter, Scene
from tierce_hero.turns.phases import FULL_PHASE, halves_left

_SHOOTING_DISTANCES = range(2, 5)  # hexes: out of reach, and with no Range Modifier


def hex_to_attack_from(scene: Scene, board: HexMap, attack: Attack) -> str:
    """Where a Half Move would let the attack be made, if anywhere. In hand-to-hand, behind the target is best."""

    def behind(hex: Hex) -> float:
        return board.arc(attack.target, hex).wide == "back"

    return _half_move(scene, board, attack, distances_for(scene, attack), None if attack.is_ranged else behind)


def hex_to_retreat_to(scene: Scene, board: HexMap, attack: Attack) -> str:
    """For a shooter with a foe in reach: a hex that is away from all foes, and keeps the line of fire."""
    foes = [board.hex_of(foe) for foe in scene.foes(attack.attacker)]
    if not foes:
        return ""
    return _half_move(scene, board, attack, _SHOOTING_DISTANCES, lambda hex: min(map(hex.distance, foes)))


def _half_move(
    scene: Scene, board: HexMap, attack: Attack, distances: range, prefer: Callable[[Hex], float] | None
) -> str:
    attacker = scene[attack.attacker]
    order = AttackOrder(actor=attacker.id, target=attack.target)
    allowance = attack_allowance(scene, order, attack)
    movement = movement_of(scene, attacker, allowance)
    if half_move_barred(scene, attack) or attacker.status.grabbing:
        return ""
    to_reach = 0 if attack.is_ranged else metres_to_reach(scene, attacker.id, attack.target, attack.weapon)
    if to_reach > 2 * allowance.metres:  # too far even for a dive, so the search is skipped
        return ""
    try:
        route = board.route(attacker, movement, target=attack.target, reach=distances, prefer=prefer)
    except Refusal:
        return ""
    if with_height_checked(route, attacker, order, allowance).problem:
        return ""
    draft = scene.draft()
    if there := draft.space.map:
        there.place(attacker, route.end)
        take_altitude(draft, attacker.id, allowance)
    return str(route.end) if can_attack_from_here(draft, attack) else ""


def can_attack_from_here(scene: Scene, attack: Attack) -> bool:
    if attack.is_ranged:
        return has_line(scene, attack.attacker, attack.target)
    return not metres_to_reach(scene, attack.attacker, attack.target, attack.weapon)


def close_in(scene: Scene, board: HexMap, fighter: Fighter, target: str) -> Command:
    """Move toward the target or, if the way is barred, toward the nearest foe to whom it is not, or else a door."""
    who, full = fighter.id, halves_left(scene, fighter) == FULL_PHASE
    foes = [foe.id for foe in scene.foes(fighter, round_corners=True)]
    for foe in sorted(foes, key=lambda foe: (foe != target, range_to(scene, who, foe))):
        order = MoveOrder(actor=who, toward=foe, full=full)
        try:
            route = move_route(scene, order)
        except Refusal:
            continue
        if route and not route.problem and (route.strides or move_allowance(scene, order).rise):
            return Command("move", who, {"toward": foe, "full": full})
    way = board.way_to_door(who, movement_of(scene, fighter, move_allowance(scene, MoveOrder(actor=who))))
    if way and way.stop:
        return Command("move", who, {"to": str(way.stop)})
    return Command("open", who, {"door": way.door}) if way else Command("pass", who)
