"""The attack powers, weapons and martial arts of a Hero Designer character."""

import re

from tierce_engine import changed, plain_dashes
from tierce_hero.character.notation import Damage, Kind
from tierce_hero.character.sheet import Weapon
from tierce_hero.importers.draft import Draft, end_cost
from tierce_hero.importers.hdc.document import Item
from tierce_hero.importers.hdc.powers import LIMITS, ROLLS
from tierce_hero.importers.martial_maneuvers import maneuver_from

ATTACKS: dict[str, tuple[Kind, str]] = {
    "HKA": ("killing", "HKA"),
    "RKA": ("killing", "RKA"),
    "HANDTOHANDATTACK": ("normal", "HA"),
    "ENERGYBLAST": ("normal", "Blast"),
}

# Advantages that thin added Damage Classes.
_DAMAGING = {
    *("ARMORPIERCING", "INCREASEDSTUNMULTIPLIER", "PENETRATING", "AUTOFIRE", "AOE", "EXPLOSION", "AVAD", "AVLD"),
    *("NND", "DOESBODY", "DOUBLEKB", "CONTINUOUS", "DAMAGEOVERTIME", "STICKY", "UNCONTROLLED", "TRIGGER", "BOECV"),
}
_UNAPPLIED = {
    *(_DAMAGING - {"ARMORPIERCING", "INCREASEDSTUNMULTIPLIER", "NND"}),
    *("CHARGES", "EXTRATIME", "REDUCEDPENETRATION", "DAMAGESHIELD", "ACV", "SIDEEFFECTS", "CONCENTRATION", *ROLLS),
    *LIMITS[:2],
}
_SMALLEST_AREA = {"RADIUS": 4, "CONE": 8, "LINE": 16}


def _value(modifier: Item, edition: int) -> float:
    """Those that are priced by level store no cost."""
    levels, value = modifier.number(), modifier.decimal("BASECOST")
    each = {"ARMORPIERCING": 0.5 if edition == 5 else 0.25, "PENETRATING": 0.5, "INCREASEDSTUNMULTIPLIER": 0.25}
    if not value and modifier.id in each:
        value = each[modifier.id] * max(1, levels)
    elif not value and modifier.id == "AOE":
        value = 0.25 * (1 + (max(0, levels - 1) // _SMALLEST_AREA.get(modifier.option, 2)).bit_length())
    return max(0.25, value + sum(adder.decimal("BASECOST") for adder in modifier.adders)) if value > 0 else 0


def _damage(item: Item, kind: Kind) -> Damage:
    dice = item.number()
    if item.adder("MINUSONEPIP"):
        return Damage(dice + 1, False, -1, kind)
    return Damage(dice, bool(item.adder("PLUSONEHALFDIE")), int(bool(item.adder("PLUSONEPIP"))), kind)


def _end(item: Item, damage: Damage, edition: int, rules: Item) -> int:
    reduced, increased = item.modifier("REDUCEDEND"), item.modifier("INCREASEDEND")
    if (reduced and "HALF" not in reduced.option) or (item.modifier("CHARGES") and not item.modifier("COSTSEND")):
        return 0
    odd = 3 * damage.half + 2 * damage.pips
    points = 5 * damage.classes if damage.kind == "killing" else 5 * damage.dice + odd
    advantages = sum(_value(one, edition) for one in item.modifiers if one.id != "REDUCEDEND")
    cost = end_cost(points, advantages, max(0, rules.number("APPEREND")) or 10)
    times = re.search(r"\d{1,2}", increased.option) if increased else None
    return max(1, cost // 2) if reduced else cost * int(times[0] if times else 1)


def _str_minimum(item: Item, name: str, draft: Draft) -> int:
    modifier = item.modifier("STRMINIMUM")
    if modifier is None:
        typed = re.search(r"\bSTR\.? ?Min(?:imum)?\W{0,3}(\d{1,3})\b", item.remarks, re.I)
        return int(typed[1]) if typed else 0
    found = re.search(
        r"(\d{1,4})(?: ?- ?(\d{1,4}))?", plain_dashes(modifier.text("OPTION_ALIAS")) + f"; {modifier.option}"
    )
    if not found:
        draft.notes.add("STR Minimum unreadable, so left off", name)
    elif found[2]:
        draft.notes.add("STR Minimum is the top of a price band", f"{name} ({found[0]})")
    return int(found[2] or found[1]) if found else 0


def _stun_multiplier(item: Item) -> int:
    signs = {"INCREASEDSTUNMULTIPLIER": 1, "DECREASEDSTUNMULTIPLIER": -1}
    return sum(signs[one.id] * max(1, abs(one.number())) for one in item.modifiers if one.id in signs)


def read_attack(item: Item, draft: Draft, rules: Item) -> str:
    """Returns the weapon's name, or nothing if it is left out."""
    (kind, word), notes = ATTACKS[item.id], draft.notes
    damage = _damage(item, kind)
    name = item.title
    if name == item.label and not item.name and re.search(r"killing attack|hand-to-hand|blast\b", name, re.I):
        name = f"{word} {damage.amount}"
    if not item.carried or damage.dice < 0 or damage == Damage(0, kind=kind):
        notes.add("Attacks with no dice, so left off" if item.carried else "Not carried, so left off", name)
        return ""
    alternate = item.modifier("AVAD")
    nnd = item.modifier("NND") or (alternate if alternate and alternate.adder("NND") else None)
    melee, at_range = item.id in ("HKA", "HANDTOHANDATTACK"), item.modifier("RANGED", "RANGEBASEDONSTR")
    thrown = bool(melee and at_range and "STR" in at_range.id + at_range.option)
    ranged = bool(at_range and not thrown) if melee else not item.modifier("NORANGE")
    minimum = item.modifier("STRMINIMUM")
    no_str = item.modifier("NOSTRBONUS") or (minimum and any("NOTADD" in one.id for one in minimum.adders))
    adds_str = melee and not no_str and not nnd
    piercing, stun_multiplier = bool(item.modifier("ARMORPIERCING")), _stun_multiplier(item)
    advantages = sum(_value(one, draft.edition) for one in item.modifiers if one.id in _DAMAGING)
    weapon = Weapon(
        name=name,
        damage=changed(damage, kind="nnd") if nnd else damage,
        str_min=_str_minimum(item, name, draft),
        ranged=ranged,
        adds_str=None if adds_str == (not ranged and not nnd) else adds_str,
        energy=item.text("INPUT").upper().startswith(("ED", "ENERGY")),
        end=_end(item, damage, draft.edition, rules),
        stun_multiplier=stun_multiplier,
        armour_piercing=piercing,
        advantages=advantages if advantages and not nnd else None,
        stun_only=bool(item.modifier("STUNONLY")),
        knockback=not item.modifier("NOKB"),
    )
    held = item.section == "EQUIPMENT" or bool(item.modifier("FOCUS", "REALWEAPON"))
    name = draft.add_weapon(weapon, held=held, container=" ".join(one.label for one in item.lineage[1:]))
    if not name:
        return ""
    unapplied = [_shown(one) for one in item.modifiers if one.id in _UNAPPLIED and one is not nnd]
    notes.unapplied(name, ["throwing"] * thrown + unapplied)
    if nnd:
        notes.add("NND attacks, stopped only by a target's key immune", f"{name} ({nnd.text('INPUT') or nnd.wording})")
    elif weapon.energy and item.id == "HKA":
        notes.add("Against ED as the file says, which is often an unchanged default (see the key energy)", name)
    if weapon.end:
        notes.add("The END of attacks is estimated from Active Points")
    return name


def _shown(modifier: Item) -> str:
    if modifier.id == "CHARGES":
        return f"{modifier.text('OPTION_ALIAS')} Charges".strip()
    return (modifier.text("COMMENTS") if modifier.id in LIMITS else "") or modifier.label


def _maneuver(item: Item, draft: Draft, ranged_dc: int) -> None:
    text = item.text("EFFECT") or item.text("WEAPONEFFECT") or item.text("DISPLAY") or item.text("ALIAS")
    maneuver = maneuver_from(item.label, text, draft.notes)
    if maneuver is None:
        return
    dc, ranged = item.number("DC"), item.text("CATEGORY").lower().startswith("range")
    if maneuver.effect == "killing" and draft.edition == 5:
        dc //= 2
    if item.text("PHASE") not in ("", "1/2", "½"):
        draft.notes.add("Taken to need a Half Phase", f"{item.label} ({item.text('PHASE')})")
    if maneuver.effect == "strike" and not ranged and not item.flag("ADDSTR", True):
        draft.notes.add("STR is added, though the file says not", item.label)
    dc = 0 if maneuver.effect in ("block", "dodge") else dc + ranged * ranged_dc
    draft.add_maneuver(changed(maneuver, ocv=item.number("OCV"), dcv=item.number("DCV"), dc=dc, ranged=ranged))


def read_martial_arts(items: list[Item], draft: Draft) -> list[Item]:
    """Returns the items that are something else."""
    others, armed, elements = [], False, []
    ranged_dc = sum(item.number() for item in items if item.id == "RANGEDDC")
    for item in items:
        if item.id == "MANEUVER" or item.element.tag == "MANEUVER":
            _maneuver(item, draft, ranged_dc)
            armed = armed or item.flag("USEWEAPON")
        elif item.id == "EXTRADC":
            draft.add("extra_dc", item.number())
        elif item.id == "WEAPON_ELEMENT":
            elements += [adder.text("OPTION_ALIAS") or adder.label for adder in item.adders] or [item.label]
        elif item.id != "RANGEDDC":
            others.append(item)
    # A style's first weapon is free, so it may be unlisted.
    draft.elements = elements or (None if armed else [])
    return others
