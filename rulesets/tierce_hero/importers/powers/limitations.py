"""What it takes to use a power: Charges, rolls, a Focus, time, and a place in a framework."""

import re
from typing import Any

from tierce_engine import short
from tierce_hero.character.powers import Framework
from tierce_hero.importers.draft import Draft
from tierce_hero.importers.item import Item
from tierce_hero.importers.powers.wording import count_in, time_in

ROLLS = ("REQUIRESASKILLROLL", "ACTIVATIONROLL")


def use_keys(item: Item, draft: Draft) -> dict[str, Any]:
    keys = _roll(item) | _focus(item) | _time(item) | _duration(item)
    charges = item.take("CHARGES")
    if item.framework:
        keys |= _slot(item, item.framework, draft)
    if charges and not (item.framework and charges is item.framework.modifier("CHARGES")):
        keys |= _charges(item, charges)
    effects = re.split(r"[/,]", item.text("SFX").lower())
    keys["special_effects"] = tuple(
        one.strip() for one in effects if one.strip() not in ("", "default", "miscellaneous")
    )
    return keys


def _charges(item: Item, charges: Item) -> dict[str, Any]:
    keys: dict[str, Any] = {"charges": count_in(charges.choice) or 1}
    if clips := item.take("CLIPS", of=charges):
        keys["clips"] = count_in(clips.choice) or 2 ** min(9, max(1, clips.number()))
    if (continuing := charges.adder("CONTINUING")) and (lasts := time_in(continuing.choice)):
        item.take("CONTINUING", of=charges)
        keys["charge_lasts"] = lasts if lasts[0].isdigit() else f"1 {lasts}"
    return keys


def _roll(item: Item) -> dict[str, Any]:
    roll = item.take(*ROLLS)
    if roll is None:
        return {}
    failure = item.take("BURNOUT", "JAMMED", of=roll)
    keys: dict[str, Any] = {
        "on_failure": "nothing" if failure is None else "burnout" if failure.id == "BURNOUT" else "jams",
        "rolls_every_phase": bool(item.take("EVERYPHASE", of=roll)),
    }
    if flat := re.search(r"\b(\d\d?)-(?!\d)|; (\d\d?)$", roll.choice):
        return keys | {"activation": int(flat[1] or flat[2])}
    rate = item.take("MINUS1PER20", "MINUS1PER5", "NOAPPENALTY", of=roll)
    words = f"{roll.choice} {rate.id if rate else ''}"
    per = re.search(r"1 ?per ?(\d{1,3})", words, re.I)
    points = 0 if re.search(r"NOAPPENALTY|No Active Point", words, re.I) else int(per[1]) if per else 10
    # The skill is found by these words once all of the skills are read.
    said = " ".join(filter(None, map(roll.text, ("COMMENTS", "INPUT", "OPTION_ALIAS")))) or roll.option or "Skill"
    return keys | {"skill_roll": said, "points_per_penalty": points}


def _focus(item: Item) -> dict[str, Any]:
    focus = item.take("FOCUS")
    kind = re.search(r"[OI][AI]F", focus.choice, re.I) if focus else None
    if not kind:
        return {}
    # A Focus that a list, a framework or a compound power has is shared by all of its parts, but not by a list of gear.
    holders = [one for one in item.lineage[1:] if (one.id, one.section) != ("LIST", "EQUIPMENT")]
    holder = next((one for one in reversed(holders) if focus in one.modifiers), item.compound)
    return {"focus": kind[0].lower(), "focus_name": holder.label if holder else ""}


def _time(item: Item) -> dict[str, Any]:
    keys = {}
    if concentration := item.take("CONCENTRATION"):
        keys["concentration"] = "zero" if re.search(r"ZERO|\b0 DCV", concentration.choice, re.I) else "half"
    slow = item.modifier("EXTRATIME")
    if slow and "delayed" not in slow.choice.lower():
        takes = "full phase" if "full" in slow.choice.lower() else time_in(slow.choice)
        if takes:
            item.take("EXTRATIME")
            keys["extra_time"] = takes
    return keys


def _duration(item: Item) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    if item.take("CONTINUOUS", "NONPERSISTENT"):
        keys["duration"] = "constant"
    if item.take("PERSISTENT"):
        keys["duration"] = "persistent"
    return keys


def _slot(item: Item, holder: Item, draft: Draft) -> dict[str, Any]:
    if holder not in draft.frameworks:
        name = draft.free_name(holder.label, [one.name for one in draft.frameworks.values()])
        draft.frameworks[holder] = _framework(holder, short(name))
    item.applied |= holder.applied
    fixed = any(one.flag("ULTRA_SLOT") for one in item.lineage) and holder.id == "MULTIPOWER"
    return {"framework": draft.frameworks[holder].name, "fixed_slot": fixed}


def _framework(holder: Item, name: str) -> Framework:
    charges = holder.take("CHARGES")
    shared = count_in(charges.choice) if charges else 0
    if holder.id == "MULTIPOWER":
        return Framework(name=name, reserve=holder.number("BASECOST") + holder.number(), charges=shared)
    cosmic, control = holder.take("COSMIC"), holder.take("CONTROLCOST")
    zero, half, no_roll = holder.take("ZEROPHASE"), holder.take("HALFPHASE"), holder.take("NOSKILLROLL")
    return Framework(
        name=name,
        kind="pool",
        reserve=max(holder.number(), control.number() if control else 0),
        change_takes="zero" if zero or cosmic else "half" if half else "full",
        skill_roll="" if no_roll or cosmic else "Power",
        charges=shared,
    )
