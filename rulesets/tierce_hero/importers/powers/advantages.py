"""The Advantages and Limitations that change how an attack hits and hurts, as a power's keys."""

import re
from typing import Any

from tierce_hero.character.notation import Damage
from tierce_hero.character.power_notation import Area
from tierce_hero.importers.item import Item
from tierce_hero.importers.powers.costs import DAMAGING, active_points, advantage_value
from tierce_hero.importers.powers.wording import count_in

_FLAGS = {
    "no_range_modifier": ("NORANGEMODIFIER", "LOS"),
    "personal_immunity": ("PERSONALIMMUNITY",),
    "does_body": ("DOESBODY",),
    "damage_shield": ("DAMAGESHIELD",),
    "affects_desolid": ("AFFECTSDESOLID",),
    "affects_solid": ("AFFECTSPHYSICALWORLD",),
    "reduced_penetration": ("REDUCEDPENETRATION",),
    "stun_only": ("STUNONLY",),
    "beam": ("BEAM",),
    "self_only": ("SELFONLY",),
}
_TARGETING = {"SELECTIVETARGET": "selective", "NONSELECTIVETARGET": "nonselective", "ACCURATE": "accurate"}
_DEFENCES = {
    "mental": r"mental def|ego def",
    "power": r"power def",
    "flash": r"flash def",
    "resistant": r"resistant (?:def|[PE]D)|\br[PE]D\b",
}
_LARGEST_AREA = 999_999
_METRES_PER_DC = 2  # in an Explosion


def levels_of(item: Item, xmlid: str) -> int:
    """One that is bought twice has two levels."""
    return sum(max(1, abs(one.number())) for one in item.take_all(xmlid))


def attack_keys(item: Item, damage: Damage, base: float, edition: int) -> dict[str, Any]:
    keys: dict[str, Any] = {key: True for key, ids in _FLAGS.items() if item.take_all(*ids)}
    for renamed in (one for one in item.modifiers if one.label.lower() == "self only"):
        item.applied.add(renamed)
        keys["self_only"] = True
    keys |= {
        "armour_piercing": levels_of(item, "ARMORPIERCING"),
        "penetrating": levels_of(item, "PENETRATING"),
        "stun_multiplier": levels_of(item, "INCREASEDSTUNMULTIPLIER") - levels_of(item, "DECREASEDSTUNMULTIPLIER"),
        "reduced_negation": levels_of(item, "REDUCEDNEGATION"),
        "knockback": not item.take("NOKB"),
        "standard_effect": item.flag("USESTANDARDEFFECT"),
        "advantages": sum(advantage_value(one, edition) for one in item.modifiers if one.id in DAMAGING) or None,
    }
    if autofire := item.take("AUTOFIRE"):
        double = item.take("DOUBLE", of=autofire)
        keys["autofire"] = (count_in(autofire.choice) or 5) * 2 ** (min(5, max(1, double.number())) if double else 0)
    if knockback := item.take("DOUBLEKB"):
        keys["knockback_times"] = 1.5 if re.search(r"HALF|1 ?(?:½|1/2)|1\.5", knockback.choice) else 2
    return keys | _area(item, damage, base, edition) | _combat_values(item)


def _area(item: Item, damage: Damage, base: float, edition: int) -> dict[str, Any]:
    if explosion := item.take("EXPLOSION") if item.modifier("EXPLOSION") else None:
        fall_off = _METRES_PER_DC * max(1, explosion.number())
        shape = explosion.option.lower() if explosion.option in ("CONE", "LINE") else "radius"
        return {"area": Area(shape, min(_LARGEST_AREA, fall_off * max(1, damage.classes))), "explosion": fall_off}
    area = item.take("AOE")
    if area is None:
        return {}
    if item.take("DAMAGESHIELD", of=area):
        return {"damage_shield": True}
    shape = area.option.lower() if area.option in ("CONE", "LINE", "SURFACE", "ANY") else "radius"
    if edition == 6 or area.text("PRINTED_SIZE"):
        size = area.number("PRINTED_SIZE") or area.number()
    else:
        size = _fifth_edition_size(area.option, active_points(item, base, edition, ("AOE", "REDUCEDEND")))
        double = item.take("DOUBLEAREA", "DOUBLERADIUS", "DOUBLELENGTH", of=area)
        size *= 2 ** min(10, max(1, double.number())) if double else 1
    if shape == "cone" and item.take("THINCONE", of=area):
        shape = "thin cone"
    width = 2
    if shape == "line" and (wide := item.take("DOUBLEWIDTH", of=area)):
        width = max(2, wide.number()) if edition == 6 else 2 * 2 ** min(5, max(1, wide.number()))
    targeting = item.take(*_TARGETING, of=area)
    return {
        "area": Area(shape, min(_LARGEST_AREA, max(1, size)), min(999, width)),
        "explosion": _METRES_PER_DC if item.take("EXPLOSION", of=area) else 0,
        "targeting": _TARGETING[targeting.id] if targeting else "area",
    }


def _fifth_edition_size(option: str, points: int) -> int:
    """An area's size follows from the power's Active Points. It is in metres, or for any area in hexes."""
    tenth, fifth = max(1, (points + 5) // 10), max(1, (points + 2) // 5)
    return {"HEX": 1, "CONE": 2 * (1 + fifth), "LINE": 2 * 2 * fifth, "ANY": tenth}.get(option, 2 * tenth)


def _combat_values(item: Item) -> dict[str, Any]:
    if based_on_ego := item.take("BOECV"):
        keys: dict[str, Any] = {"attacks_with": "omcv", "attacks_against": "dmcv", "no_range_modifier": True}
        return keys | ({"versus": "mental"} if "mental" in based_on_ego.choice.lower() else {})
    alternate = item.modifier("ACV")
    found = re.search(r"(OM?CV) (?:against|vs\.?|versus) (DM?CV)", alternate.choice, re.I) if alternate else None
    if not found:
        return {}
    item.take("ACV")
    return {"attacks_with": found[1].lower(), "attacks_against": found[2].lower()}


def alternate_defence(item: Item) -> tuple[str, bool]:
    """The defence that an AVAD, AVLD or NND names, and whether it is all or nothing."""
    modifier = item.take("AVAD", "AVLD", "NND")
    if modifier is None:
        return "", False
    is_nnd = modifier.id == "NND" or bool(item.take("NND", of=modifier))
    said = modifier.text("INPUT") or modifier.text("COMMENTS") or modifier.text("OPTION_ALIAS")
    said = re.sub(r"(?i)^(?:the )?defen[cs]e is ", "", said.strip("[]"))
    known = next(
        (name for name, words in _DEFENCES.items() if re.match(rf"(?:\w+ ){{0,2}}(?:{words})\w*$", said, re.I)), ""
    )
    return known or said or ("" if is_nnd else "its own defence"), is_nnd
