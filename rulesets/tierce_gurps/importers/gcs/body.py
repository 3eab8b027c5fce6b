"""The hit location table on a GCS sheet, when it is not a human's."""

import re
from collections.abc import Iterator
from typing import Any, get_args

from tierce_engine import fold
from tierce_gurps.character.body_parts import BodyPart, PartKind, part_name
from tierce_gurps.importers.draft import PARTS, Draft
from tierce_gurps.importers.gcs.rows import Row
from tierce_gurps.monsters.bodies import BODIES, kind_by_name
from tierce_gurps.monsters.locations import Body, body_of

_KINDS = {**{kind: kind for kind in get_args(PartKind)}, "body": "torso", "chest": "torso", "head": "skull"}
_KINDS |= {"eyes": "eye", "feet": "foot", "extremity": "foot"}
_PAIRED = ("arm", "hand", "leg", "foot")
_MOST_PARTS = 60


def table_of(settings: Row) -> Row:
    return settings["body_type"] if "body_type" in settings else settings["hit_locations"]


def kind_of(location: Row) -> str:
    name = location.text("id").lower()
    return _KINDS.get(name) or kind_by_name(name)


def name_of(location: Row) -> str:
    """'Leg 3-4' and 'Right Wing' are the leg and the wing. A left arm or leg is the off one, as a human's is."""
    written = location.text("table_name", "choice_name", "id")
    name = part_name(re.sub(r"(?i)\b(left|right)\b|\d", " ", written)) or kind_of(location)
    name = _KINDS[name] if name in ("eyes", "feet") else name
    return f"off-{name}" if name in _PAIRED and re.search(r"(?i)\bleft\b", written) else name


def _rows_with_totals(table: Row) -> Iterator[tuple[Row, range]]:
    """Slots are handed out from 3. Those of a row with a table of its own go to the first part in that."""
    total = 3
    for location in table.rows("locations")[:_MOST_PARTS]:
        slots = int(min(max(location.number("slots") or 0, 0), 19 - total))
        first, *others = location["sub_table"].rows("locations")[:20] or [location]
        yield first, range(total, total + slots)
        yield from ((other, range(0)) for other in others)
        total += slots


def _parts(draft: Draft, table: Row) -> list[dict[str, Any]]:
    parts: dict[str, dict[str, Any]] = {}
    for location, totals in _rows_with_totals(table):
        name, kind = name_of(location), kind_of(location)
        part = parts.setdefault(name, {"name": name} | ({"kind": kind} if kind != kind_by_name(name) else {}))
        if totals:
            span = f"{totals[0]}-{totals[-1]}" if totals[1:] else str(totals[0])
            part["roll"] = f"{part['roll']},{span}" if "roll" in part else span
        part["penalty"] = draft.within(
            BodyPart, "penalty", location.number("hit_penalty") or 0, f"the {name}'s penalty"
        )
        if numbered := re.search(r"\d-([1-9]\d?)\b", location.text("table_name")):
            part["count"] = max(part.get("count", 0), int(numbered[1]))
    return list(parts.values())


def _essence(body: Body) -> object:
    parts = {fold(one.name): one._replace(name="") for one in body.locations.values()}
    return parts, [fold(one.name) for one in body.by_roll.values()]


def read_body(draft: Draft, settings: Row) -> None:
    """A table that is just the same as a standard one is written by its name."""
    table = table_of(settings)
    rows = list(_rows_with_totals(table))
    if not rows or (fold(table.name) in ("", "humanoid") and all(row.text("id").lower() in PARTS for row, _ in rows)):
        return
    parts = _parts(draft, table)
    own = _essence(body_of(tuple(BodyPart(**part) for part in parts)))
    draft.more["body"] = next((name for name in BODIES if _essence(body_of(name)) == own), parts)
    if sum(len(totals) for _, totals in rows) < 16:
        draft.note(f"The {table.name or 'custom'} table lacks some totals of 3d, which hit the torso.")
    if any(row["sub_table"].data for row in table.rows("locations")):
        draft.note("A random hit on a part with a table of its own lands on the first part in that.")


def read_figure(draft: Draft) -> None:
    """A Horizontal creature of a man's size takes two hexes, and a horse three. No formula goes further (B392)."""
    size = draft.scores.get("sm", 0)
    if size >= 0 and draft.derived().has("horizontal"):
        draft.more["hexes"] = 3 if size else 2
        draft.note(f"Being Horizontal, it fills {draft.more['hexes']} hexes of a map. Set hexes for another size.")
