"""Whether a bonus is simply part of the sheet, or a power that can be switched off, fail or run out."""

from collections.abc import Mapping
from typing import Any

from tierce_engine import changed, short
from tierce_hero.character.powers import Power
from tierce_hero.importers.defences import SITUATIONAL, lists_locations
from tierce_hero.importers.draft import Draft
from tierce_hero.importers.item import Item
from tierce_hero.importers.powers.advantages import levels_of
from tierce_hero.importers.powers.costs import base_points, cost_keys
from tierce_hero.importers.powers.kinds import PRICES
from tierce_hero.importers.powers.leftovers import described, name_leftovers
from tierce_hero.importers.powers.limitations import ROLLS, use_keys

_CAN_LAPSE = (*ROLLS, "CHARGES", "ABLATIVE", "COSTSEND", "COSTSENDONLYTOACTIVATE", "NONPERSISTENT")


def _what(item: Item, amount: str) -> str:
    return amount if item.title.upper() == item.id else f"{item.title.removesuffix(f' ({amount})')} ({amount})"


def _situation(item: Item, *, in_totals: bool) -> str:
    """When it counts, if not always. `in_totals` is for what Hero Designer adds up itself."""
    limit = next((found[0] for one in item.modifiers if (found := SITUATIONAL.search(one.wording))), "")
    uncounted = in_totals and not item.flag("AFFECTS_PRIMARY", True) and not item.flag("AFFECTS_TOTAL", True)
    return short(limit) or ("not in the totals" if uncounted else "")


def is_on(item: Item, draft: Draft, amount: str) -> bool:
    """Whether a skill or the like counts. No power can give one, so one that comes and goes is the game master's."""
    if not item.carried:
        draft.notes.add("Not carried, so left off", _what(item, amount))
    elif situation := "in a slot" if item.framework else _situation(item, in_totals=False):
        draft.notes.leave(f"{described(item)}: {amount}, {situation}")
    else:
        name_leftovers(item, draft.notes)
        return True
    return False


def is_permanent(
    item: Item,
    draft: Draft,
    amount: str,
    gives: Mapping[str, int],
    *,
    points: float | None = None,
    costs_end: bool = False,
    **keys: Any,
) -> bool:
    """Whether the caller should add a bonus to the sheet. If not, it has become a power that `gives` it.

    Any `keys` of that power make it one. `points` is its price, if that does not follow from what it gives.
    """
    if not item.carried:
        draft.notes.add("Not carried, so left off", _what(item, amount))
        return False
    in_totals = item.element.tag != "POWER" or bool({"rpd", "red"} & set(gives))
    situation = _situation(item, in_totals=in_totals)
    is_located = bool({"rpd", "red"} & set(gives)) and lists_locations(item.remarks)
    if is_located and not (item.framework or situation):
        if item.take(*ROLLS):
            draft.notes.add("Its locations stand for its roll", _what(item, amount))
        return True
    focus = item.modifier("FOCUS")
    can_be_taken = bool(focus and "AF" in focus.choice.upper()) and "shield" not in gives
    pays = costs_end and not (item.modifier("PERSISTENT") and item.modifier("REDUCEDEND"))
    if not (item.framework or situation or pays or can_be_taken or item.modifier(*_CAN_LAPSE) or any(keys.values())):
        if in_totals and not item.flag("AFFECTS_PRIMARY", True) and item.element.tag != "POWER":
            draft.notes.add("Counted as switched on", _what(item, amount))
        return True
    if situation:
        draft.notes.add("Only in some situations, so switched off", f"{_what(item, amount)} {situation}")
    if points is None:
        points = sum(PRICES.get(key, (0, 0))[draft.edition == 5] * max(0, value) for key, value in gives.items())
    add_switched(item, draft, gives, points, costs_end=costs_end, **keys, on=not situation)
    return False


def add_switched(
    item: Item, draft: Draft, gives: Mapping[str, int], points: float, *, costs_end: bool, on: bool, **keys: Any
) -> None:
    """A power that adds to the sheet while it is on."""
    costs = cost_keys(
        item, base_points(item, points), draft.edition, costs_end=costs_end, points_per_end=draft.points_per_end
    )
    lapses = costs_end or costs["end"] or {"flight", "running"} & set(gives)
    keys = {"duration": "constant" if lapses else "persistent", **costs, **use_keys(item, draft), **keys}
    always_on = bool(item.take("ALWAYSON"))
    keys |= {
        "name": item.title,
        "gives": {key: value for key, value in gives.items() if value},
        "always_on": always_on,
        "on": on and not (always_on or item.framework or item.modifier("CHARGES")),
        "hardened": levels_of(item, "HARDENED") or keys.get("hardened", 0),
        "impenetrable": levels_of(item, "IMPENETRABLE"),
        "ablative": bool(item.take("ABLATIVE")),
    }
    if {"pd", "ed", "rpd", "red"} & set(gives):
        keys["rolls_every_phase"] = False  # it is rolled for each hit instead
    item.take("LINKED")
    if name := draft.add_power(Power(**keys), item):
        asked = name_leftovers(item, draft.notes, name, can_ask=not (keys["on"] or always_on))
        draft.powers[name] = changed(draft.powers[name], left_to_gm=asked)
