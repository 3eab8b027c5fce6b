"""The hit location table of a GCA character whose body is not a human's."""

import re
from contextlib import suppress
from typing import Any

from tierce_engine import keys_of
from tierce_gurps.character.body_parts import BodyPart, part_name, totals_in
from tierce_gurps.importers.draft import PARTS, Draft
from tierce_gurps.importers.gca.document import Node

MOST_PARTS = 60


def without_side(name: str) -> str:
    """'Right Fore Leg' and 'Arm 1-2' as the one part that stands for them all."""
    return part_name(re.sub(r"(?i)\b(left|right)\b|[\d*]", " ", name))


def read_body(draft: Draft, wearer: Node) -> list[str]:
    """Sets the body, and returns the names of its parts. A humanoid has none."""
    lines = wearer.all("hitlocationtable/hitlocationline")[:MOST_PARTS]
    if all(without_side(line.text("location")) in (*PARTS, "eyes") for line in lines):
        return []
    parts: dict[str, dict[str, Any]] = {}
    taken: set[int] = set()
    for line in lines:
        name = without_side(line.text("location"))
        # GCA's Extremity is a hand or a foot, and the two follow the same rules.
        name = {"eyes": "eye", "extremity": "foot"}.get(name, name)
        if not name:
            continue
        part = parts.setdefault(name, {"name": name})
        if (penalty := line.number("penalty")) is not None:
            part["penalty"] = draft.within(BodyPart, "penalty", penalty, f"the {name}'s penalty")
        if (roll := _roll(line)) and taken.isdisjoint(totals_in(roll)):
            taken.update(totals_in(roll))
            part["roll"] = f"{part['roll']},{roll}" if "roll" in part else roll
    if missing := [str(total) for total in range(3, 19) if total not in taken]:
        torso = parts.setdefault("torso", {"name": "torso"})
        torso["roll"] = ",".join([*filter(None, [torso.get("roll")]), *missing])
        draft.note("The hit location table lacks some totals, which hit the torso", ", ".join(missing))
    draft.more["body"] = list(parts.values())
    return list(parts)


def _roll(line: Node) -> str:
    tidy = keys_of(BodyPart)["roll"].tidy
    with suppress(ValueError):
        roll = str(tidy(line.text("roll")) if tidy else "")
        return roll if totals_in(roll) else ""
    return ""
