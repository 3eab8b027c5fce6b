"""The map as a seat is shown it, and the route of an order that is being typed."""

from collections.abc import Sequence
from typing import Any

from tierce_engine.api.forms import Action, Moving, Order, fields_of
from tierce_engine.api.movement import Route
from tierce_engine.api.scene import AnyScene
from tierce_engine.data.errors import Refusal
from tierce_engine.data.records import changed
from tierce_engine.model.map import DIRECTIONS, MapState
from tierce_engine.secrecy.viewer import Viewer
from tierce_engine.space.grid import hexes_under
from tierce_table.views.messages import Figure, MapView, RouteView

_last_reach: list[Any] = []  # what was asked, and the answer


def map_view(scene: AnyScene, viewer: Viewer, known: MapState) -> MapView:
    ground, rules = known.ground, scene.rules
    marks = set("".join(ground.rows))
    figures = (
        Figure(viewer.name(who), tuple(map(str, hexes_under(one))), one.facing, one.altitude)
        for who, one in known.positions.items()
    )
    return MapView(
        rows=ground.rows,
        legend={mark: terrain.name for mark, terrain in ground.grid.legend.items() if mark in marks},
        edges=dict(ground.edges),
        figures=tuple(figures),
        scale="" if rules.distance_unit in ("", "hexes") else f"{rules.hex_size:g} {rules.distance_unit}",
        areas=tuple(dict.fromkeys(hex for effect in viewer.effects() for hex in effect.hexes)),
    )


def route_view(scene: AnyScene, action: Action, order: Order, route: Route | None) -> RouteView | None:
    """Even if the hex that was typed is refused, the hexes within reach are shown."""
    board, typed_route = scene.space.map, route
    try:
        if route is None and action.route and hasattr(order, "to"):
            route = action.route(scene, changed(order, to=str(board and board.hex_of(order.actor)), via=(), face=""))
    except Refusal:
        return None
    if board is None or route is None:
        return None
    who, within_reach = scene[route.who].name, _within_reach(scene, action, order, route)
    if typed_route is None:
        return RouteView(who, within_reach=within_reach)
    cost = f"{route.cost:g} of {route.movement.points:g} {route.movement.unit}"
    return RouteView(who, tuple(str(one.hex) for one in route.strides), DIRECTIONS[route.facing], cost, within_reach)


def _within_reach(scene: AnyScene, action: Action, order: Order, route: Route) -> tuple[str, ...]:
    """Each step of a cursor asks again, with only its way changed, so the last answer is kept."""
    values = {name: value for name, value in vars(order).items() if name not in fields_of(Moving)}
    prices = [part for part in route.movement if not callable(part)]
    asked = action.name, values, prices, scene.fight
    if _last_reach[:1] != [asked] and (board := scene.space.map):
        _last_reach[:] = asked, tuple(map(str, board.reachable(route.who, route.movement)))
    hexes: tuple[str, ...] = _last_reach[1]
    return hexes


def pointer_actions(actions: Sequence[Action]) -> tuple[Action | None, Action | None]:
    """Of a fighter's actions, the one that is only a move, and the usual attack."""
    moving = [one for one in actions if one.route and "to" in fields_of(one.form) and not one.overt]
    move = min(moving, key=lambda one: (one.name != "move", len(fields_of(one.form))), default=None)
    return move, next((one for one in actions if one.overt and "target" in fields_of(one.form)), None)
