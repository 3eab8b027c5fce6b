"""The spells of a GCS sheet, and its Energy Reserve. Magery and Power Investiture come with the traits."""

from collections.abc import Mapping
from typing import Any

from tierce_engine import fold
from tierce_gurps.character.sheet import Sheet
from tierce_gurps.importers.draft import Draft
from tierce_gurps.importers.gcs.rows import Row
from tierce_gurps.importers.spells import add_spell, aim_keys, damage_keys, range_keys

_FIGURES = {
    "kind": "spell_class", "cost": "casting_cost", "maintain": "maintenance_cost", "time": "casting_time",
    "duration": "duration", "resist": "resist",
}  # fmt: skip


def read_spells(draft: Draft, sheet: Row) -> None:
    for row in sheet.walk("spells"):
        if not row.name or "children" in row or row.is_a("spell_container", "P"):
            continue
        if (level := row["calc"].number("level")) is None:
            draft.note("Left out for want of a level", row.name)
            continue
        figures: dict[str, Any] = {key: row.text(theirs) for key, theirs in _FIGURES.items()}
        for weapon in row.rows("weapons")[:1]:
            figures |= _attack_keys(draft, row.name, weapon, figures["kind"])
        add_spell(draft, row.name, level, **figures)


def _attack_keys(draft: Draft, name: str, weapon: Row, kind: str) -> dict[str, Any]:
    """A Regular spell with a reach is a jet. A Melee spell hits with the caster's own punch, so its level is unused."""
    keys = damage_keys(weapon["calc"].text("damage"))
    is_jet = fold(kind) == "regular" and weapon.text("reach") and fold(weapon.text("usage")) in ("jet", "breath")
    if is_jet:
        return keys | {"kind": "Jet"} | aim_keys(draft, name, hit=weapon["calc"].number("level"))
    if "missile" in fold(kind):
        keys |= range_keys(weapon.text("range"))
        keys |= aim_keys(draft, name, hit=weapon["calc"].number("level"), acc=weapon.number("accuracy"))
    return keys


def read_reserve(draft: Draft, attributes: Mapping[str, Row]) -> None:
    """A reserve may be a pool among the attributes, in place of a trait."""
    if "er" in attributes and (full := attributes["er"]["calc"].number("value")):
        draft.more["reserve"] = draft.within(Sheet, "reserve", full, "Energy Reserve")
