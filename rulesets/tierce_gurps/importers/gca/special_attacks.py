"""A GCA attack's modifiers and notes in the shape of a GCS sheet's, so that one reader serves both."""

import re

from tierce_gurps.importers.gca.document import Node
from tierce_gurps.importers.gca.traits import modifier_details
from tierce_gurps.importers.gcs.rows import Row


def owner_row(owner: Node) -> Row:
    modifiers = [
        {"name": one.name, "notes": modifier_details(one), "levels": one.number("level") if _levelled(one) else None}
        for one in owner.modifiers
    ]
    return Row({"name": owner.full_name, "levels": owner.number("level"), "modifiers": modifiers})


def mode_row(mode: Node, usage: str, remarks: str) -> Row:
    by_st = re.match(r"@?(thr|sw)", mode.text("damage"))
    return Row({"usage": usage, "usage_notes": remarks, "damage": {"st": by_st[1] if by_st else ""}})


def _levelled(modifier: Node) -> bool:
    """GCA gives every modifier a level, which means something only if it has several costs and no names for them."""
    return "/" in modifier.text("cost") and not modifier.text("levelnames")
