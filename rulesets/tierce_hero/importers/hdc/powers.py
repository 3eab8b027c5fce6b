"""Defences, talents and the other powers of a Hero Designer character."""

import re

from tierce_engine import short
from tierce_hero.importers.defences import SITUATIONAL, Protection
from tierce_hero.importers.draft import Draft, Scoped
from tierce_hero.importers.hdc.document import CONTAINERS, Item

LIMITS = ("LIMITEDPOWER", "CONDITIONALPOWER", "MODIFIER")
ROLLS = ("REQUIRESASKILLROLL", "ACTIVATIONROLL")

_NOT_APPLIED = {
    *("DENSITYINCREASE", "GROWTH", "SHRINKING", "DESOLIDIFICATION", "DAMAGENEGATION", "FORCEWALL", "NAKEDMODIFIER"),
    *("DEADLYBLOW", "WEAPON_MASTER", "REGENERATION", "ABSORPTION", "MULTIFORM", "VULNERABILITY", "SUSCEPTIBILITY"),
    *("EGOATTACK", "DRAIN", "TRANSFER", "ENTANGLE", "FLASH", "TELEKINESIS", "FINDWEAKNESS", "DOESNOTBLEED"),
}
_GARMENT = re.compile(r"(?:armou?r|mail|maille|plate|leather|vest|helm|helmet|cap|boots|gloves|greaves)\b", re.I)
_REFLEXES = {"": "all", "ALL": "all", "ALLHTH": "hth", "ALLRANGED": "ranged"}


def is_on(item: Item, draft: Draft, amount: str, *, in_totals: bool = True) -> bool:
    """Whether a bonus counts from the start of a fight. `in_totals` is for what Hero Designer adds up itself."""
    what = amount if item.title.upper() == item.id else f"{item.title.removesuffix(f' ({amount})')} ({amount})"
    primary = item.flag("AFFECTS_PRIMARY", True)
    limit = next((found[0] for one in item.modifiers if (found := SITUATIONAL.search(one.wording))), "")
    if not item.carried:
        draft.notes.add("Not carried, so left off", what)
    elif item.in_slot:
        container = next(one.name for one in item.lineage if one.id in ("MULTIPOWER", "VPP"))
        draft.notes.add(
            "Slots that may not be switched on, so left off", f"{what} in {container}" if container else what
        )
    elif limit or (in_totals and not primary and not item.flag("AFFECTS_TOTAL", True)):
        draft.notes.add("Only in some situations, so left off", f"{what} {short(limit, 40)}")
    else:
        limits = [one for one in item.modifiers if one.id in LIMITS[:2] and "loc" not in one.wording.lower()]
        if item.modifier(*ROLLS, "CHARGES", "ABLATIVE") or limits:
            draft.notes.add("Counted as always working, despite a roll or a limit", what)
        elif in_totals and not primary and item.section != "EQUIPMENT" and item.id not in ("ARMOR", "DAMAGERESISTANCE"):
            draft.notes.add("Counted as switched on", what)
        return True
    return False


def _protection(item: Item, draft: Draft) -> bool:
    luck = item.id == "COMBAT_LUCK"
    pd, ed = (3 * item.number(),) * 2 if luck else (item.number("PDLEVELS"), item.number("EDLEVELS"))
    if (pd or ed) and is_on(item, draft, f"{pd} PD/{ed} ED"):
        if item.id == "DAMAGERESISTANCE":
            draft.made_resistant["pd"] += pd
            draft.made_resistant["ed"] += ed
        else:
            garment = item.section == "EQUIPMENT" and _GARMENT.search(item.title)
            worn = bool(garment or item.modifier("REALARMOR", "MASS")) and not re.search(r"shield", item.title, re.I)
            hardened = luck or bool(item.modifier("HARDENED"))
            draft.protections.append(Protection(item.title, pd, ed, item.remarks, worn, hardened))
    return bool(pd or ed)


def _reduction(item: Item, draft: Draft) -> bool:
    words = f"{item.text('INPUT')} {item.text('ALIAS')} {item.text('OPTION_ALIAS')}".lower()
    kind, percent = re.search(r"physical|energy|mental", words), re.search(r"25|50|75|100", f"{item.option} {words}")
    if not (kind and percent) or kind[0] == "mental" or "MENTAL" in item.option:
        return False
    if is_on(item, draft, f"{percent[0]}% {kind[0]}", in_totals=False):
        draft.add_reduction(kind[0], int(percent[0]), resistant="RESISTANT" in (item.option or words.upper()))
    return True


def _reputation(item: Item, draft: Draft) -> bool:
    known = item.adder("HOWWELL", "RECOGNIZED")
    roll = re.search(r"\b(\d\d?)-", known.text("OPTION_ALIAS")) if known else None
    if roll:
        draft.values["reputation"] = max(int(roll[1]), draft.values.get("reputation", 0))
    return bool(roll)


def _flight(item: Item, draft: Draft) -> bool:
    """Flight counts even in a slot, since it is used only when the fighter chooses to fly."""
    if item.modifier("GLIDING", "UOO"):  # it cannot climb, or it is for moving someone else
        return False
    metres = draft.metres(item.number())
    if (item.in_slot and item.carried) or is_on(item, draft, f"{metres} m Flight", in_totals=False):
        draft.add_flight(metres)
    return True


def _applied(item: Item, draft: Draft) -> bool:
    """False for what has no part in a fight."""
    match item.id:
        case "FORCEFIELD" | "ARMOR" | "DAMAGERESISTANCE" | "COMBAT_LUCK":
            return _protection(item, draft)
        case "DAMAGEREDUCTION":
            return _reduction(item, draft)
        case "REPUTATION" | "POSITIVE_REPUTATION" | "NEGATIVEREPUTATION":
            return _reputation(item, draft)
        case "AUTOMATON" if item.option.startswith(("NOSTUN", "CANNOTBESTUNNED")):
            draft.automaton(takes_stun=not item.option.startswith("NOSTUN"))
        case "FLIGHT":
            return _flight(item, draft)
        case "KBRESISTANCE":
            if is_on(item, draft, f"{draft.metres(item.number())} m", in_totals=False):
                draft.add("knockback_resistance", draft.metres(abs(item.number())))
        case "ENHANCEDPERCEPTION" if item.option in ("ALL", "") or "SIGHT" in item.option:
            if is_on(item, draft, f"{item.number():+} PER", in_totals=False):
                draft.perception_bonus += item.number()
        case "LIGHTNING_REFLEXES_ALL" | "LIGHTNING_REFLEXES_SINGLE":
            scope = _REFLEXES.get(item.option) if item.id.endswith("ALL") else None
            if is_on(item, draft, f"{item.number():+} DEX for order", in_totals=False):
                draft.reflexes.append(Scoped(item.number(), scope or item.text("INPUT") or item.text("OPTION_ALIAS")))
        case _:
            return False
    return True


def read_power(item: Item, draft: Draft) -> None:
    if item.id in CONTAINERS or _applied(item, draft):
        return
    if item.id in _NOT_APPLIED or item.flag("DOESDAMAGE"):
        kind = item.text("INPUT" if item.section == "DISADVANTAGES" else "ALIAS")
        draft.notes.add("Left to the game master", item.title + (f" ({kind})" if kind not in item.title else ""))
    else:
        draft.notes.unused("Powers and equipment" if item.section in ("POWERS", "EQUIPMENT") else "Also", item.label)
