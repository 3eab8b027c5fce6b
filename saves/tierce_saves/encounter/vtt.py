"""Reading a Universal VTT file, which has a picture, and walls and doors as lines on a grid of squares."""

import json
import re
from typing import Any, NamedTuple

from tierce_engine.data.text import plain
from tierce_saves.files import decode

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")

_PICTURE = re.compile(rb'"image"\s*+:\s*+"')
_MOST_BYTES = 20_000_000  # without the picture
_MOST_POINTS = 200_000
_MOST_DOORS = 2_000
_FURTHEST = 100_000  # squares

Point = tuple[float, float]


class Door(NamedTuple):
    ends: tuple[Point, Point]
    closed: bool


class FloorPlan(NamedTuple):
    """In squares, east and south of the picture's corner. Each wall is a chain of points."""

    size: Point
    walls: list[list[Point]]
    doors: list[Door]
    dropped: list[str]


def read_vtt(data: bytes) -> FloorPlan:
    """Raises `ValueError` with the place and the cause."""
    text, has_picture = _without_picture(data)
    try:
        top = json.loads(text)
    except json.JSONDecodeError as error:
        cut_short = " It may have been cut short." * (text.lstrip().startswith("{") and not text.rstrip().endswith("}"))
        raise ValueError(f"is not a Universal VTT file: line {error.lineno}: {error.msg.lower()}.{cut_short}") from None
    except (ValueError, RecursionError):
        raise ValueError("is not a Universal VTT file: a number is too long, or lists nest too deeply.") from None
    resolution = top.get("resolution") if isinstance(top, dict) else None
    if not isinstance(resolution, dict):
        raise ValueError("is not a Universal VTT file: it has no resolution.")
    size = _point(resolution.get("map_size"), "resolution: map_size")
    if min(size) <= 0:
        raise ValueError("resolution: map_size: should be more than 0 each way.")
    origin = _point(resolution.get("map_origin") or {"x": 0, "y": 0}, "resolution: map_origin")
    chains = {key: _items(top.get(key), key) for key in ("line_of_sight", "objects_line_of_sight")}
    portals = _items(top.get("portals"), "portals")
    points = sum(len(chain) for some in chains.values() for chain in some if isinstance(chain, list))
    if points > _MOST_POINTS or len(portals) > _MOST_DOORS:
        raise ValueError(f"is past the limit of {_MOST_POINTS:,} points of wall or {_MOST_DOORS:,} doors.")
    walls = [_chain(chain, f"{key} {n}", origin) for key, some in chains.items() for n, chain in enumerate(some, 1)]
    doors = [_door(portal, f"portals {n}", origin) for n, portal in enumerate(portals, 1)]
    lights = len(top["lights"]) if isinstance(top.get("lights"), list) else 0
    dropped = ["the picture"] * has_picture + [f"{lights:,} {'light' if lights == 1 else 'lights'}"] * bool(lights)
    return FloorPlan(size, walls, doors, dropped)


def _without_picture(data: bytes) -> tuple[str, bool]:
    """The picture is nearly all of the file, and is one text with no quote in it."""
    if b"\0" in data[:4]:  # UTF-16
        data = decode(data).encode()
    start = found.end() if (found := _PICTURE.search(data)) else 0
    end = data.find(b'"', start) if start else 0
    end = len(data) if end < 0 else end
    if len(data) - (end - start) > _MOST_BYTES:
        raise ValueError(f"is past the limit of {_MOST_BYTES // 1_000_000} MB, not counting its picture.")
    return decode(data[:start] + data[end:]), end > start


def _items(value: Any, place: str) -> list[Any]:
    if not isinstance(value, list | None):
        raise ValueError(f"{place}: should be a list.")
    return value or []


def _point(value: Any, place: str) -> Point:
    numbers = [value.get(axis) if isinstance(value, dict) else None for axis in "xy"]
    try:
        x, y = (float(number) for number in numbers if not isinstance(number, bool))  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        raise ValueError(
            f"{place}: should have a number for x and for y, and is {plain(json.dumps(value)[:60])}."
        ) from None
    if not (abs(x) <= _FURTHEST and abs(y) <= _FURTHEST):
        raise ValueError(f"{place}: should be within {_FURTHEST:,} squares, and is at {x:g}, {y:g}.")
    return x, y


def _chain(value: Any, place: str, origin: Point) -> list[Point]:
    points = (_point(point, f"{place}: point {n}") for n, point in enumerate(_items(value, place), 1))
    return [(x - origin[0], y - origin[1]) for x, y in points]


def _door(portal: Any, place: str, origin: Point) -> Door:
    ends = _chain(portal.get("bounds"), f"{place}: bounds", origin) if isinstance(portal, dict) else []
    if len(ends) < 2:
        raise ValueError(f"{place}: should have bounds, with a point for each end of the door.")
    closed = True if portal.get("closed") is None else portal["closed"]
    if closed not in (True, False):
        raise ValueError(f"{place}: closed: should be true or false.")
    return Door((ends[0], ends[-1]), bool(closed))
