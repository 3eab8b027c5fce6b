"""How the tactics move on a map: closing in, flanking, giving ground and facing a foe."""

from collections.abc import Sequence

from tierce_engine import DIRECTIONS, Command, Hex, Refusal, Route
from tierce_sagatafl.character.weapons import Weapon
from tierce_sagatafl.combat.action_points import ap_for, steps_affordable, steps_ap
from tierce_sagatafl.combat.defence import defence_costs
from tierce_sagatafl.combat.movement.doors import PRICED_AS
from tierce_sagatafl.combat.movement.move_costs import most_hexes, move_action_refusal
from tierce_sagatafl.combat.movement.routes import REACH, board_of, movement_of, part_within
from tierce_sagatafl.combat.position import angle_modifiers, angle_of, engaged_foes, is_bad_footing, is_beside
from tierce_sagatafl.state import Fighter, Scene

_ANY_DISTANCE = 100_000


def _shortest_route(scene: Scene, fighter: Fighter, *, through_others: bool) -> tuple[Fighter, Route] | None:
    """The foe with the shortest way to it, round walls. Going by straight distance could send a fighter to and fro."""
    board, movement = board_of(scene), movement_of(scene, fighter, _ANY_DISTANCE)
    if through_others:
        movement = movement._replace(through=lambda other: 0)
    best: tuple[Fighter, Route] | None = None
    for foe in sorted(scene.foes(fighter, round_corners=True), key=lambda one: board.hexes_between(fighter, one)):
        if best and board.hexes_between(fighter, foe) - 1 >= best[1].cost:
            break
        try:
            route = board.route(fighter, movement, target=foe, reach=REACH)
        except Refusal:
            continue
        if best is None or route.cost < best[1].cost:
            best = foe, route
    return best


def _can_stop(scene: Scene, fighter: Fighter, hex: Hex, hexes: int) -> bool:
    """A big figure may have no room to stop in a hex that it can pass."""
    if fighter.sheet.hexes == 1:
        return True
    try:
        return not board_of(scene).route(fighter, movement_of(scene, fighter, hexes), to=str(hex)).problem
    except Refusal:
        return False


def _go_along(scene: Scene, fighter: Fighter, action: str, way: Sequence[Hex], hexes: int) -> Command | None:
    ends = (hex for hex in reversed(part_within(scene, way, hexes)) if _can_stop(scene, fighter, hex, hexes))
    return next((Command(action, fighter.id, {"to": str(hex)}) for hex in ends), None)


def _through_a_door(scene: Scene, fighter: Fighter) -> Command | None:
    """Walk or Step to the door that shuts the foes off, and open it."""
    board, left = board_of(scene), fighter.points.left
    walks = ap_for(scene, fighter, "walk") <= left and not move_action_refusal(scene, fighter, "walk")
    hexes = most_hexes(scene, "walk") if walks else steps_affordable(scene, fighter, left)
    way = board.way_to_door(fighter, movement_of(scene, fighter, hexes))
    if way and way.stop:
        return Command("walk" if walks else "step", fighter.id, {"to": str(way.stop)})
    return (
        Command("open", fighter.id, {"door": way.door}) if way and ap_for(scene, fighter, PRICED_AS) <= left else None
    )


def close_in(scene: Scene, fighter: Fighter, weapon: Weapon, *, steps_only: bool) -> Command | None:
    """Charge, Step, Walk or Run toward the nearest foe. If others block every way, queue up behind them."""
    board, left = board_of(scene), fighter.points.left
    found = _shortest_route(scene, fighter, through_others=False)
    if (nearest := found or _shortest_route(scene, fighter, through_others=True)) is None:
        return None if steps_only else _through_a_door(scene, fighter)
    foe, route = nearest
    way = [stride.hex for stride in route.strides]
    if not found:
        taken = {hex for one in board.known_to(fighter) if not scene.rules.is_out(one) for hex in board.hexes_of(one)}
        way = way[: next((n for n, hex in enumerate(way) if hex in taken), len(way))]

    def can(action: str) -> bool:
        affords = ap_for(scene, fighter, action, weapon if action == "charge" else None) <= left
        return affords and not steps_only and not move_action_refusal(scene, fighter, action)

    sure_footed = not any(is_bad_footing(board.terrain_at(hex)) for hex in way[: most_hexes(scene, "run")])
    may_charge = found and sure_footed and 1 < route.cost <= most_hexes(scene, "charge") and can("charge")
    if may_charge and foe in scene.foes(fighter):
        return Command("charge", fighter.id, {"target": foe.id, "weapon": weapon.name})
    walk_is_cheaper = ap_for(scene, fighter, "walk") < steps_ap(scene, fighter, round(route.cost))
    wanted = {"run": sure_footed and len(way) > most_hexes(scene, "walk"), "walk": walk_is_cheaper}
    for action, suits in wanted.items():
        if suits and can(action) and (command := _go_along(scene, fighter, action, way, most_hexes(scene, action))):
            return command
    return _go_along(scene, fighter, "step", way, steps_affordable(scene, fighter, left))


def _spare_steps(scene: Scene, fighter: Fighter, left: int) -> int:
    """The Steps that `left` AP buy, unless those AP would buy a defence."""
    return steps_affordable(scene, fighter, 0 if left >= min(defence_costs(scene, fighter).values()) else left)


def flanking_hex(scene: Scene, fighter: Fighter, foe: Fighter, ap: int) -> Hex | None:
    """A better hex from which to strike, within the Steps that an attack for `ap` leaves to spare."""
    board, options = board_of(scene), scene.options

    def merit(hex: Hex) -> int:
        angle = sum(one.add for one in angle_modifiers(options, angle_of(board, foe, hex)))
        return angle - options.footing_rd * is_bad_footing(board.terrain_at(hex))

    steps, here = _spare_steps(scene, fighter, fighter.points.left - ap), board.hex_of(fighter)
    if not steps or fighter.sheet.hexes > 1 or merit(here) >= max(options.flank_rd, options.behind_rd):
        return None
    end = board.route(fighter, movement_of(scene, fighter, steps), target=foe, reach=REACH, prefer=merit).end
    return end if merit(end) > merit(here) else None


def give_ground(scene: Scene, fighter: Fighter) -> Command | None:
    """Beset by several foes, Step to where fewer can reach, with AP that would neither buy a defence nor be banked."""
    board, foes = board_of(scene), engaged_foes(scene, fighter)
    if len(foes) < 2 or fighter.sheet.hexes > 1:
        return None
    steps = min(
        _spare_steps(scene, fighter, fighter.points.left),
        steps_affordable(scene, fighter, fighter.points.left - fighter.sheet.bank),
    )
    costs, everyone = board.reachable(fighter, movement_of(scene, fighter, steps)), scene.foes(fighter)
    threats = {hex: sum(is_beside(board, foe, hex) for foe in everyone) for hex in costs}
    # One foe stays in reach, so that a fight cannot become a chase.
    best = min((hex for hex in costs if threats[hex]), key=lambda hex: (threats[hex], costs[hex]), default=None)
    if best is None or threats[best] >= len(foes):
        return None
    foe = next(one for one in everyone if is_beside(board, one, best))
    return Command("step", fighter.id, {"to": str(best), "target": foe.id})


def facing_for(scene: Scene, fighter: Fighter) -> str:
    """The way to turn toward the nearest foe, or nothing if no turn is needed. A big figure may have no room to."""
    board, foes = board_of(scene), scene.foes(fighter)
    if not foes or fighter.sheet.hexes > 1:
        return ""
    nearest = min(foes, key=lambda foe: (board.hexes_between(fighter, foe), foe.id != fighter.foe))
    direction = board.hex_of(fighter).direction_to(board.nearest_hex(fighter, nearest))
    return "" if direction == board.facing_of(fighter) else DIRECTIONS[direction]
