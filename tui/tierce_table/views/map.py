"""The map as a seat is shown it, and the route of an order that is being typed."""

from tierce_engine.api.forms import Action, Order
from tierce_engine.api.movement import Route
from tierce_engine.api.scene import AnyScene
from tierce_engine.data.errors import Refusal
from tierce_engine.data.records import changed
from tierce_engine.model.map import DIRECTIONS, MapState
from tierce_engine.secrecy.viewer import Viewer
from tierce_engine.space.grid import hexes_under
from tierce_table.views.messages import Figure, MapView, Page, RouteView, Section, View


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
        scale=f"{rules.hex_size:g} {rules.distance_unit}".strip(),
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
    within_reach = tuple(map(str, board.reachable(route.who, route.movement)))
    if typed_route is None:
        return RouteView(within_reach=within_reach)
    cost = f"{route.cost:g} of {route.movement.points:g} {route.movement.unit}"
    return RouteView(tuple(str(one.hex) for one in route.strides), DIRECTIONS[route.facing], cost, within_reach)


def map_page(view: View) -> Page:
    assert view.map is not None
    places = (f"{one.name}: {one.hexes[0]} {one.facing}" for one in view.map.figures)
    return Page("Map", (Section(text="\n".join((*view.map.rows, *places))),))
