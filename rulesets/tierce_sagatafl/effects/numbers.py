"""The numbers of a sheet that an effect can change."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from tierce_engine import changed, keys_of
from tierce_sagatafl.character.sheet import ATTRIBUTES, Sheet
from tierce_sagatafl.combat.action_points import AP_BY_SPEED

SHEET_NUMBERS = ("av", "armour", *ATTRIBUTES, "toughness", "bank", "cfp", "step_cost", "speed")
_FASTEST = len(AP_BY_SPEED["A"]) - 1


def sheet_with(sheet: Sheet, changes: Mapping[str, int]) -> Sheet:
    """Each number stays within what a sheet allows. `speed` changes every Speed Factor."""
    amounts, keys = Counter(changes), keys_of(Sheet)
    amounts["armour"] += amounts.pop("av", 0)
    faster = amounts.pop("speed", 0)
    values: dict[str, Any] = {name: int(keys[name].nearest(getattr(sheet, name) + n)) for name, n in amounts.items()}
    if faster:
        factors = sheet.speed if "all" in sheet.speed_factors else {"all": 0, **sheet.speed}
        values["speed"] = {action: max(0, min(_FASTEST, factor + faster)) for action, factor in factors.items()}
    return changed(sheet, **values)
