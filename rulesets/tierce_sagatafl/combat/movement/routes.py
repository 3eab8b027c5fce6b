"""On a map: the way that each action takes before it is resolved. House rule: turning is free with any action."""

from collections.abc import Sequence
from itertools import accumulate

from tierce_engine import Hex, HexMap, Movement, Moving, Route
from tierce_sagatafl.combat.action_points import steps_affordable
from tierce_sagatafl.combat.position import is_bad_footing
from tierce_sagatafl.state import Fighter, Scene

REACH = (1,)


def board_of(scene: Scene) -> HexMap:
    """The map, where the engine has called something that it calls only on one."""
    board = scene.space.map
    assert board is not None
    return board


def movement_of(scene: Scene, fighter: Fighter, hexes: int) -> Movement:
    """House rules: bad footing counts as more than one hex, and nobody passes through a standing fighter."""
    extra, is_out = scene.options.footing_hexes - 1, scene.rules.is_out
    return Movement(
        points=0 if fighter.status.prone else hexes,
        terrain=lambda terrain: extra * is_bad_footing(terrain),
        through=lambda other: 0 if is_out(other) else None,
    )


def hexes_counted(scene: Scene, hex: Hex) -> int:
    """How many hexes of movement it takes to enter this one."""
    return scene.options.footing_hexes if is_bad_footing(board_of(scene).terrain_at(hex)) else 1


def part_within(scene: Scene, way: Sequence[Hex], hexes: int) -> Sequence[Hex]:
    """As much of a way as that many hexes of movement cover. The way leaves out the hex where it starts."""
    return way[: sum(total <= hexes for total in accumulate(hexes_counted(scene, hex) for hex in way))]


def hexes_covered(scene: Scene, fighter: Fighter) -> int:
    """The hexes of movement in the action under way, or in its preview."""
    board = scene.space.map
    return round(board.moved(fighter).spent) if board else 0


def steps_to_pay(scene: Scene, fighter: Fighter) -> int:
    """The Steps that an action begins with. Once the fighter has set off, each is paid for as it is taken."""
    return 0 if fighter.status.moving else hexes_covered(scene, fighter)


def route_for(scene: Scene, order: Moving, hexes: int, *, to: str = "", target: str = "", close: bool = False) -> Route:
    """The way to `to` or the order's own hex or, with `close`, into reach of the target. It ends facing the target.

    A way that is too long is left for the action's own refusal, which can give its cost in AP.
    """
    mover = scene[order.actor]
    route = board_of(scene).route(
        mover,
        movement_of(scene, mover, hexes),
        to=order.to or to,
        via=order.via,
        face=order.face,
        target=target,
        reach=REACH if close else None,
    )
    return route._replace(problem="") if route.cost > route.movement.points else route


def route_into_reach(scene: Scene, order: Moving, target: str, hexes: int) -> Route | None:
    """A target that will be refused in any case gets no route."""
    if target == order.actor or scene[target].status.state != "fighting":
        return None
    return route_for(scene, order, hexes, target=target, close=True)


def steps_into_reach(scene: Scene, order: Moving, target: str, ap: int) -> Route | None:
    """House rule: an action that costs `ap` may begin with Steps, and nobody acts between the two."""
    mover = scene[order.actor]
    return route_into_reach(scene, order, target, steps_affordable(scene, mover, mover.points.left - ap))


def set_off_by_steps(scene: Scene, order: Moving) -> None:
    scene.update(order.actor, moving="step")
