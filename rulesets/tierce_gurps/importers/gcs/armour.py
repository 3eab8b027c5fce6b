"""A GCS body's DR, by location and by what it stops."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tierce_engine import fold
from tierce_gurps.character.notation import Armour
from tierce_gurps.importers.draft import PARTS, Draft
from tierce_gurps.importers.gcs.body import kind_of, name_of, table_of
from tierce_gurps.importers.gcs.rows import Row
from tierce_gurps.importers.values import number
from tierce_gurps.monsters.threats import threats_in

_OWN_DR = {"skull": 2, "brain": 1}  # the rules add these
_STAND_INS = {"torso": ("body", "chest"), "skull": ("brain", "head"), "face": ("head",), "eye": ("eyes",)}
_STAND_INS |= {"arm": ("arms",), "leg": ("legs",), "hand": ("hands",), "foot": ("feet",)}
_MEMBRANE = "membrane"  # a Nictitating Membrane whose DR the file leaves out
_NOT_APPLIED = r"(?i)directional|semi-ablative|absorption|reflection|accessibility"


def _locations(body: Row) -> Iterator[Row]:
    for location in body.rows("locations"):
        yield location
        yield from _locations(location["sub_table"])


def _bounded(dr: float) -> int:
    return int(min(max(dr, 0), 999_999))


class _Layer(NamedTuple):
    """One trait's or item's DR at one place."""

    dr: float
    flexible: bool
    hardened: int
    ablative: bool
    only: tuple[str, ...] | None  # what it stops, if not everything
    more: dict[str, float]  # what its notes add against a type of damage


def _stopped(draft: Draft, text: str) -> tuple[str, ...]:
    """The types and kinds of attack that some text names; none if any part of it is something else."""
    threats = threats_in(text)
    if "fire" in threats.known:
        draft.note("DR against fire is used against all burning damage.")
    return () if threats.others else tuple(sorted({"burn" if one == "fire" else one for one in threats.known}))


def _layer(draft: Draft, source: Row, amount: float) -> _Layer:
    """GCS counts a layer against everything, whatever its modifiers and notes say."""
    modifiers = list(source.walk("modifiers"))[:40]
    text = " ".join([source.name, source.remarks, *(modifier.name for modifier in modifiers)])
    only, hardened, more = None, 0, {}
    for name, modifier in [(source.name, Row({})), *((one.name, one) for one in modifiers)]:
        if found := re.search(r"(?i)\blimited\b(?! use)([^)]*)", name):
            against = re.sub(r"@[^@]*@", "", f"{found[1]}, {modifier.remarks}")
            if not (only := _stopped(draft, against) or only or ()):
                draft.keep_as_text(f"DR {amount:+g} against {against.strip(' ,:(') or 'something unnamed'}")
        elif found := re.search(r"(?i)\bhardened\W*([1-6])?", name):
            hardened = int(found[1] or min(max(modifier.level or 1, 1), 6))
        elif re.search(_NOT_APPLIED, name):
            draft.keep_as_text(f"DR {amount:g} is {f'{name}, {modifier.remarks}'.strip(' ,')}")
    special = re.search(r"([+-]\d{1,4}) DR (?:vs\.?|against) (\w+)", source.remarks)
    if special and not any(feature.text("specialization") for feature, _ in source.features("dr_bonus")):
        more = dict.fromkeys(_stopped(draft, special[2]), float(special[1]))
        if not more:
            draft.keep_as_text(f"{source.name}: {special[0]}")
    return _Layer(
        dr=amount,
        flexible=bool(re.search(r"(?i)(?<!not )(?<!non-)\b(flexible|tough skin)\b", text)),
        hardened=hardened,
        ablative=any(re.match(r"(?i)ablative", one.name) for one in modifiers) or "(ablative" in source.name.lower(),
        only=only,
        more=more,
    )


def _layers_by_place(draft: Draft, sources: Sequence[Row]) -> dict[str, list[_Layer]]:
    layers: dict[str, list[_Layer]] = {}
    for source in sources:
        features = [(feature, amount) for feature, amount in source.features("dr_bonus") if amount > 0]
        general = [(one, amount) for one, amount in features if one.text("specialization").lower() in ("", "all")]
        made = {amount: _layer(draft, source, amount) for amount in dict.fromkeys(n for _, n in general)}
        for feature, amount in general:
            listed = feature.data.get("locations")
            places = {str(place).lower() for place in listed} if isinstance(listed, list) else set()
            for place in places | {feature.text("location").lower()}:
                layers.setdefault(place, []).append(made[amount])
        if fold(source.name).startswith("nictitatingmembrane") and not features:
            layers.setdefault(_MEMBRANE, []).append(_layer(draft, source, source.level or 1))
    return layers


def _own_dr(draft: Draft, location: Row) -> float:
    """What is in the file's total, and is no armour. With No Brain, it counts for nothing."""
    usual = _OWN_DR.get(kind_of(location), 0)
    return min(usual, location.number("dr_bonus") or 0) if usual and draft.derived().has("nobrain") else usual


def _armour(draft: Draft, location: Row, by_place: dict[str, list[_Layer]]) -> Armour:
    table = {name.lower(): number(value) or 0 for name, value in location["calc"]["dr"].data.items()}
    total, less = table.pop("all", None) or location["calc"].number("dr") or 0, _own_dr(draft, location)
    if total < less:
        draft.note(f"The skull has DR {total:g} in the file, but the rules give it {less:g}.")
    layers = [*by_place.get(location.text("id").lower(), ()), *by_place.get("all", ())]
    general = [layer for layer in layers if layer.only is None]
    total -= less + sum(layer.dr for layer in layers if layer.only is not None)
    total += sum(layer.dr for layer in by_place.get(_MEMBRANE, ()) if kind_of(location) == "eye")

    extras = [(kind, layer.dr) for layer in layers for kind in layer.only or ()]
    extras += [pair for layer in layers for pair in layer.more.items()]
    for text, more in table.items():
        kinds = _stopped(draft, text) if more else ()
        extras += [(kind, more) for kind in kinds]
        if more and not kinds:
            draft.keep_as_text(f"DR {more:+g} against {text}")
    against: dict[str, float] = {}
    for kind, more in extras:
        against[kind] = against.get(kind, total) + more
    dr = _bounded(total)
    return Armour(
        dr=dr,
        against=tuple(sorted((kind, _bounded(n)) for kind, n in against.items() if _bounded(n) != dr)),
        flexible=bool(dr and general) and all(layer.flexible for layer in general),
        hardened=max((layer.hardened for layer in general), default=0),
        ablative=min(dr, _bounded(sum(layer.dr for layer in general if layer.ablative))),
    )


def read_armour(draft: Draft, settings: Row, sources: Sequence[Row]) -> None:
    body = table_of(settings)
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
    layers = _layers_by_place(draft, sources)
    rows = {part: places[name] for part, name in chosen.items() if name is not None}
    own: dict[str, list[Row]] = {}
    for row in (row for same in places.values() for row in same if "body" in draft.more):
        own.setdefault(name_of(row).removeprefix("off-"), []).append(row)
    found: dict[str, Armour] = {}
    for part, same in (rows | own).items():
        sides = [_armour(draft, row, layers) for row in same]
        found[part] = min(sides, key=lambda side: side.dr)
        if len(set(sides)) > 1 and (part in own or not own):
            draft.note("DR differs from side to side, and the lowest is used", part)
    draft.armour(dict.fromkeys(PARTS, found["torso"]) | {"eye": Armour()} | found)
    if any(armour.flexible for armour in found.values()):
        draft.note("DR marked * is taken as flexible, going by the armour's notes.")
