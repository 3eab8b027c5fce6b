"""What each kind of Power has of its own: its senses, traits, defences or STR Minimum.

Besides a power's keys, each may give its `kind`, `damage`, `subjects`, base `points` or `caveat`.
"""

import re
from collections.abc import Callable
from typing import Any

from tierce_engine import changed, plain_dashes, short
from tierce_hero.character.notation import Damage
from tierce_hero.character.power_notation import Area
from tierce_hero.importers.draft import CHARACTERISTICS, Draft
from tierce_hero.importers.item import Item
from tierce_hero.importers.powers.advantages import alternate_defence, levels_of
from tierce_hero.importers.powers.kinds import Kind, kind_of
from tierce_hero.importers.powers.wording import senses_in, time_in

Keys = dict[str, Any]

_STR_MINIMUM = re.compile(r"\bSTR\.? ?Min(?:imum)?\W{0,3}(\d{1,3})\b", re.I)
_TRAITS = {"strength": "str", "dexterity": "dex", "constitution": "con", "intelligence": "int", "presence": "pre"}
_TRAITS |= {"speed": "spd", "recovery": "rec", "endurance": "end"}
_TRANSFORM_POINTS = {6: {"COSMETIC": 3, "MINOR": 5, "SEVERE": 15}, 5: {"COSMETIC": 5, "MAJOR": 15}}
_REGENERATION_POINTS = {"turn": 16, "minute": 14, "5 minutes": 12, "20 minutes": 10, "hour": 8}
MOST_POINTS = 999


def range_keys(item: Item, kind: Kind) -> Keys:
    given = item.modifier("RANGED", "RANGEBASEDONSTR")
    is_thrown = bool(given and "STR" in f"{given.id} {given.choice}".upper())
    if given and not is_thrown:
        item.take("RANGED")
    ranged = not item.take("NORANGE") and (kind.ranged or bool(given and not is_thrown))
    limited = item.modifier("LIMITEDRANGE")
    metres = re.search(r"(\d{1,5}) ?(m\b|\")", limited.wording) if limited else None
    if not metres:
        return {"ranged": ranged or bool(limited)}
    item.take("LIMITEDRANGE")
    return {"ranged": True, "max_range": int(metres[1]) * (2 if metres[2] == '"' else 1)}


def _damage(item: Item, draft: Draft, damage: Damage) -> Keys:
    versus, is_nnd = alternate_defence(item)
    minimum = item.take("STRMINIMUM")
    cannot_add = [one for one in minimum.adders if "NOTADD" in one.id] if minimum else []
    item.applied.update(cannot_add)
    melee = item.id in ("HKA", "HANDTOHANDATTACK")
    adds_str = melee and not (item.take("NOSTRBONUS") or cannot_add or is_nnd)
    is_usual = adds_str == (not is_nnd and not range_keys(item, kind_of(item.id, draft.edition))["ranged"])
    keys: Keys = {
        "str_min": _str_minimum(item, minimum, draft),
        "adds_str": None if is_usual else adds_str,
        "energy": item.text("INPUT").upper().startswith(("ED", "ENERGY")),
    }
    if versus:
        keys["versus"] = short(versus)
    if is_nnd:
        keys |= {"kind": "nnd", "damage": changed(damage, kind="nnd"), "advantages": None}
    elif keys["energy"] and item.id == "HKA" and item.section:
        draft.notes.add(
            "Against ED as the file says, which is often an unchanged default (see the key energy)", item.title
        )
    return keys


def _str_minimum(item: Item, modifier: Item | None, draft: Draft) -> int:
    if modifier is None:
        item.applied.update(one for one in item.modifiers if _STR_MINIMUM.search(one.wording))
        typed = _STR_MINIMUM.search(item.remarks)
        return int(typed[1]) if typed else 0
    found = re.search(r"(\d{1,4})(?: ?- ?(\d{1,4}))?", modifier.choice)
    if not found:
        draft.notes.add("STR Minimum unreadable, so left off", item.title)
    elif found[2]:
        draft.notes.add("STR Minimum is the top of a price band", f"{item.title} ({found[0]})")
    return int(found[2] or found[1]) if found else 0


def _senses(item: Item) -> list[str]:
    """The Sense Group of its option, and those that adders bring."""
    more = [one for one in item.adders if senses_in(one.id)]
    item.applied.update(more)
    return senses_in(" ".join([item.choice, *(one.id for one in more)])) or ["sight"]


def _flash(item: Item, draft: Draft, damage: Damage) -> Keys:
    senses = _senses(item)
    return {"subjects": senses} | ({} if "sight" in senses else {"points": 3 * damage.dice})


def _darkness(item: Item, draft: Draft, damage: Damage) -> Keys:
    senses, levels = _senses(item), max(1, damage.pips)
    price = kind_of(item.id, draft.edition).points if "sight" in senses else 5 if draft.edition == 5 else 3
    area = Area("radius", draft.metres(levels))
    return {"subjects": senses, "damage": Damage(0), "area": area, "points": price * levels}


def _invisibility(item: Item, draft: Draft, damage: Damage) -> Keys:
    return {"subjects": _senses(item), "damage": Damage(0)}


def _desolidification(item: Item, draft: Draft, damage: Damage) -> Keys:
    return {"damage": Damage(0), "points": 0 if item.decimal("BASECOST") else 40}


def _entangle(item: Item, draft: Draft, damage: Damage) -> Keys:
    both = levels_of(item, "ADDITIONALDEF")
    defences = {
        name: item.number(f"PRINTED_{name.upper()}")
        or damage.dice + both + levels_of(item, f"ADDITIONAL{name.upper()}")
        for name in ("pd", "ed")
    }
    dice = damage.dice + levels_of(item, "ADDITIONALBODY")
    return {name: value for name, value in defences.items() if value != dice} | {
        "damage": changed(damage, dice=dice),
        "entangle_takes": "none" if item.take("TAKESNODAMAGE") else "both" if item.take("BOTHDAMAGE") else "first",
    }


def _barrier(item: Item, draft: Draft, damage: Damage) -> Keys:
    pd, ed, body = (item.number(f"{name}LEVELS") for name in ("PD", "ED", "BODY"))
    length, height = item.number("LENGTHLEVELS"), item.number("HEIGHTLEVELS")
    points = 2.5 * (pd + ed) + 2 * (length + height) if draft.edition == 5 else 1.5 * (pd + ed) + length + height + body
    return {"damage": Damage(0), "pd": pd, "ed": ed, "body": body, "points": points}


def _transform(item: Item, draft: Draft, damage: Damage) -> Keys:
    item.take("HEALEDBY")
    return {"points": damage.dice * _TRANSFORM_POINTS[draft.edition].get(item.option, 10)}


def _adjustment(item: Item, draft: Draft, damage: Damage) -> Keys:
    """Of a Transfer's `STR to CON`, the first is what is lost."""
    said = re.split(r"->|\bto\b", plain_dashes(item.text("INPUT")).lower())[0]
    names = (re.sub(r"[^\w ]", "", part).strip() for part in re.split(r"[,&/+]|\band\b", said))
    subjects = [_TRAITS.get(name, short(name, 40)) for name in names if name]
    wider = item.modifier("VARIABLEEFFECT", "EXPANDEDEFFECT")
    if wider and not subjects[1:] and "simultaneous" in wider.wording.lower():
        subjects = [word for word in re.findall(r"\w+", wider.wording.lower()) if word in CHARACTERISTICS] or subjects
    if subjects[1:]:
        item.take("VARIABLEEFFECT", "EXPANDEDEFFECT")
    keys: Keys = {"subjects": subjects}
    delayed = item.modifier("DELAYEDRETURNRATE")
    if delayed and (period := time_in(delayed.choice)):
        item.take("DELAYEDRETURNRATE")
        keys["period"] = period
    if more := levels_of(item, "INCREASEDMAX"):
        keys["maximum"] = (6 * damage.dice or 2 * damage.pips) + more
    if item.id in ("AID", "SUCCOR") and item.take("ONLYTOSTARTING"):
        keys |= {"kind": "healing", "caveat": ""}
    return keys


def _absorption(item: Item, draft: Draft, damage: Damage) -> Keys:
    return _adjustment(item, draft, damage) | {"energy": "energy" in item.choice.lower()}


def _healing(item: Item, draft: Draft, damage: Damage) -> Keys:
    """The 5th edition builds Regeneration as Healing, at 1 BODY for each die."""
    if slow := item.take("REGENEXTRATIME"):
        item.take("SELFONLY")
        body = Damage(0, pips=min(MOST_POINTS, damage.dice), kind="nnd")
        return {"kind": "regeneration", "damage": body, "period": time_in(slow.choice) or "turn"}
    keys = _adjustment(item, draft, damage)
    return keys | {"subjects": [name for name in keys["subjects"] if "simplified" not in name]}


def _regeneration(item: Item, draft: Draft, damage: Damage) -> Keys:
    period = time_in(item.choice) or "turn"
    return {"period": period, "points": _REGENERATION_POINTS.get(period, 4) * damage.pips}


PARTICULARS: dict[str, Callable[[Item, Draft, Damage], Keys]] = {
    **dict.fromkeys(("normal", "killing"), _damage),
    **dict.fromkeys(("drain", "aid", "dispel"), _adjustment),
    "flash": _flash,
    "darkness": _darkness,
    "invisibility": _invisibility,
    "desolidification": _desolidification,
    "entangle": _entangle,
    "barrier": _barrier,
    "transform": _transform,
    "absorption": _absorption,
    "healing": _healing,
    "regeneration": _regeneration,
}
