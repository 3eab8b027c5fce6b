"""What modifiers are worth, and a power's Active Points and END."""

import re
from collections.abc import Collection
from typing import Any

from tierce_hero.importers.item import Item
from tierce_hero.importers.powers.wording import count_in
from tierce_hero.rounding import divide

# Advantages that thin added Damage Classes.
DAMAGING = {
    *("ARMORPIERCING", "INCREASEDSTUNMULTIPLIER", "PENETRATING", "AUTOFIRE", "AOE", "EXPLOSION", "AVAD", "AVLD"),
    *("NND", "DOESBODY", "DOUBLEKB", "CONTINUOUS", "DAMAGEOVERTIME", "STICKY", "UNCONTROLLED", "TRIGGER", "BOECV"),
}
_BY_LEVEL = {"PENETRATING": 0.5, "INCREASEDSTUNMULTIPLIER": 0.25, "HARDENED": 0.25, "IMPENETRABLE": 0.25}
_SMALLEST_AREA = {"RADIUS": 4, "CONE": 8, "LINE": 16}


def adder_cost(adder: Item) -> float:
    return adder.decimal("BASECOST") + adder.number() * adder.decimal("LVLCOST") / (adder.decimal("LVLVAL") or 1)


def advantage_value(modifier: Item, edition: int) -> float:
    """It is 0 for a Limitation. Advantages that are priced by level store no cost."""
    levels, value = modifier.number(), modifier.decimal("BASECOST")
    each = _BY_LEVEL | {"ARMORPIERCING": 0.5 if edition == 5 else 0.25}
    if not value and modifier.id in each:
        value = each[modifier.id] * max(1, levels)
    elif not value and modifier.id == "AOE":
        doublings = (max(0, levels - 1) // _SMALLEST_AREA.get(modifier.option, 2)).bit_length()
        value = 0.25 * (1 + doublings)
    return max(0.25, value + sum(map(adder_cost, modifier.adders))) if value > 0 else 0


def active_points(item: Item, base: float, edition: int, without: Collection[str] = ()) -> int:
    advantages = sum(advantage_value(one, edition) for one in item.modifiers if one.id not in without)
    return divide(round(100 * base * (1 + advantages)), 100, half_up=False)


def base_points(item: Item, for_levels: float) -> float:
    """A custom adder that takes points off only changes who pays for a power."""
    return for_levels + item.decimal("BASECOST") + sum(max(0, adder_cost(one)) for one in item.adders)


def _is_half_end(reduced: Item) -> bool:
    return bool(re.search(r"half|½|1/2 END", reduced.choice, re.I))


def cost_keys(item: Item, base: float, edition: int, *, costs_end: bool, points_per_end: int) -> dict[str, Any]:
    """Active Points and END. A stat block's own figures, where it prints them, come first."""
    reduced, increased = item.take("REDUCEDEND"), item.take("INCREASEDEND")
    made_to_cost = item.take("COSTSEND", "COSTSENDONLYTOACTIVATE")
    only_to_start = bool(made_to_cost and "activate" in f"{made_to_cost.id} {made_to_cost.choice}".lower())
    end = 0
    if made_to_cost or (costs_end and not item.modifier("CHARGES")):
        end = max(1, divide(active_points(item, base, edition, ("REDUCEDEND",)), points_per_end, half_up=False))
    if end and reduced:
        end = max(1, end // 2) if _is_half_end(reduced) else 0
    elif increased:
        end *= count_in(increased.choice) or 1
    if item.text("PRINTED_END"):
        end = item.number("PRINTED_END")
    elif end:
        item.notes.add("The END of powers is worked out from Active Points")
    return {
        "active_points": item.number("PRINTED_POINTS") or max(0, active_points(item, base, edition)),
        "end": end,
        "end_once": only_to_start,
        "uses_reserve": item.flag("USE_END_RESERVE"),
    }


def free_of_end(item: Item, amount: int) -> int:
    """How much of some STR or movement Reduced Endurance pays for."""
    reduced = item.take("REDUCEDEND")
    return 0 if reduced is None else amount // 2 if _is_half_end(reduced) else amount
