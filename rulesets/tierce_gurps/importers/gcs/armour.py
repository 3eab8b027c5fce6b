"""A GCS body's DR, laid over the humanoid hit locations."""

import re
from collections.abc import Iterator, Sequence

from tierce_engine import fold, listing
from tierce_gurps.character.notation import PIERCING, Armour, damage_type
from tierce_gurps.importers.draft import PARTS, Draft
from tierce_gurps.importers.gcs.rows import Row
from tierce_gurps.importers.values import number

SKULL = 2
_STAND_INS = {"torso": ("body", "chest"), "skull": ("brain", "head"), "face": ("head",), "eye": ("eyes",)}
_STAND_INS |= {"arm": ("arms",), "leg": ("legs",), "hand": ("hands",), "foot": ("feet",)}


def _locations(body: Row) -> Iterator[Row]:
    for location in body.rows("locations"):
        yield location
        yield from _locations(location["sub_table"])


def _bounded(dr: float) -> int:
    return int(min(max(dr, 0), 999_999))


def _types(text: str) -> list[str]:
    """The types of damage that a key of a DR names; none if any part of it is something else."""
    try:
        kinds = [damage_type(name) for name in re.split(r"[,/&]| and | or ", text.lower()) if name.strip()]
    except ValueError:
        return []
    return [*kinds, *PIERCING] if "pi" in kinds else kinds


def _armour(draft: Draft, location: Row, less: int, flexible: bool) -> Armour:
    table = {name.lower(): number(value) or 0 for name, value in location["calc"]["dr"].data.items()}
    total = table.pop("all", None) or location["calc"].number("dr") or 0
    if less and total < less:
        draft.note(f"The skull has DR {total:g} in the file, but the rules give it {less}.")
    against: dict[str, float] = {}
    for text, more in table.items():
        if more and not _types(text):
            draft.keep_as_text(f"DR {more:+g} against {text}")
        elif more and "fire" in text:
            draft.note("DR against fire is used against all burning damage.")
        for kind in dict.fromkeys(_types(text)):
            against[kind] = against.get(kind, total) + more
    dr = _bounded(total - less)
    others = tuple(sorted((kind, _bounded(n - less)) for kind, n in against.items() if _bounded(n - less) != dr))
    return Armour(dr, others, flexible and dr > 0)


def _flexible(draft: Draft, sources: Sequence[Row]) -> set[str]:
    """The places where every layer is said to be flexible. GCS itself does not know."""
    soft: set[str] = set()
    rigid: set[str] = set()
    for source in sources:
        text = " ".join([source.remarks, *(modifier.name for modifier in source.walk("modifiers"))])
        gives = re.search(r"(?i)(?<!not )(?<!non-)\b(flexible|tough skin)\b", f"{source.name} {text}")
        layers = list(source.features("dr_bonus"))
        for feature, amount in layers:
            listed = feature.data.get("locations")
            places = {str(place).lower() for place in listed} if isinstance(listed, list) else set()
            if amount > 0:
                (soft if gives else rigid).update(places | {feature.text("location").lower()})
        special = re.search(r"[+-]\d+ DR (vs\.?|against) \w+", source.remarks)
        if layers and special and not any(feature.text("specialization") for feature, _ in layers):
            draft.keep_as_text(f"{source.name}: {special[0]}")
    return set() if "all" in rigid else soft - rigid


def read_armour(draft: Draft, settings: Row, sources: Sequence[Row]) -> None:
    body = settings["body_type"] if "body_type" in settings else settings["hit_locations"]
    places: dict[str, list[Row]] = {}
    for location in _locations(body):
        if "dr" in location["calc"] or not location["sub_table"].data:
            places.setdefault(location.text("id").lower(), []).append(location)
    if not any("calc" in row for rows in places.values() for row in rows):
        draft.note("The file has no DR by hit location, so DR is 0. Set dr if there is armour.")
        return
    chosen = {part: next((n for n in (part, *_STAND_INS.get(part, ())) if n in places), None) for part in PARTS}
    if chosen["torso"] is None:
        chosen["torso"] = max(places, key=lambda name: sum(row.number("slots") or 0 for row in places[name]))
        draft.note(f"There is no torso, so the DR of '{chosen['torso']}' is used for it.")
    soft = _flexible(draft, sources)
    found: dict[str, Armour] = {}
    for part, name in chosen.items():
        if name is not None:
            less = SKULL if part == "skull" else 0
            sides = [_armour(draft, row, less, bool({name, "all"} & soft)) for row in places[name]]
            found[part] = min(sides, key=lambda side: side.dr)
            if len(set(sides)) > 1:
                draft.note("DR differs from side to side, and the lowest is used", part)
    draft.armour(dict.fromkeys(PARTS, found["torso"]) | {"eye": Armour()} | found)
    if any(armour.flexible for armour in found.values()):
        draft.note("DR marked * is taken as flexible, going by the armour's notes.")
    others = [name for name in places if name and name not in chosen.values()]
    for name in others:
        if (dr := _armour(draft, places[name][0], 0, False)).dr != found["torso"].dr:
            draft.aside(f"DR {dr} on the {name}")
    if others or len(found) < len(PARTS):
        plan = body.name if fold(body.name) not in ("", "humanoid") else "custom"
        rest = f" For {listing(others, 'or', 6)}, aim at the torso." if others else ""
        draft.note(f"The {plan} body is fought with humanoid hit locations; any it lacks have the torso's DR.{rest}")
