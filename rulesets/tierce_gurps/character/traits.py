"""Reading advantages and disadvantages, with their levels."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tierce_engine import fold, fold_key


class Vision(NamedTuple):
    """How far round a fighter sees (B390-391)."""

    arcs: tuple[str, ...] = ("front",)  # in which he can watch and shoot
    side: int = -2  # to defend against an attack from a side
    back: int | None = None  # the same from behind, where None allows no defence
    blind_sides: bool = False  # the sides count as the back
    tunnel: bool = False  # one hex is the front, and the two beside it are the sides


VISIONS = {
    "Tunnel Vision": Vision(tunnel=True),
    "No Peripheral Vision": Vision(blind_sides=True),
    "360° Vision": Vision(arcs=("front", "left", "right", "back"), side=0, back=0),
    "Peripheral Vision": Vision(arcs=("front", "left", "right"), side=0, back=-2),
}
FLEXIBLE_ARMS = ("Double-Jointed", "Extra-Flexible")
"""With either, a fighter parries and blocks on both sides."""

TOLERANCES = ("Unliving", "Homogenous", "Diffuse", "No Brain", "No Vitals", "No Head", "No Neck", "No Eyes", "No Blood")
QUALIFIED = (
    "Immunity", "Resistant", "Vulnerability", "Regeneration", "Unkillable", "Supernatural Durability", "Berserk",
    "Extra Legs", "Quadruped", "Enhanced Move", "Damage Reduction",
)  # fmt: skip
"""What these do is in the rest of their text, which `monsters/traits.py` reads."""
FRAGILITIES = ("Brittle", "Combustible", "Flammable", "Unnatural")
BUILDS = {"Skinny": -2, "Overweight": 1, "Fat": 2, "Very Fat": 3}
"""What each adds to ST against knockback."""
TRAITS = (
    "Combat Reflexes", "High Pain Threshold", "Low Pain Threshold", "Hard to Kill", "Hard to Subdue", "Very Fit", "Fit",
    "Extra Attack", "Ambidexterity", "Trained by a Master", "Weapon Master", "Enhanced Dodge", "Enhanced Parry",
    "Enhanced Block", "Enhanced Time Sense", "Magery", "Ritual Magery", "Power Investiture", "Magic Resistance",
    "Energy Reserve", *TOLERANCES, *VISIONS, *FLEXIBLE_ARMS,
    "Flight", "Night Vision", "Dark Vision", "No Legs",
)  # fmt: skip
"""The traits that the rules apply."""

_APPLIED_ELSEWHERE = (
    "Immune", "Style Familiarity", "Unfazeable", "Fearlessness", "Fearfulness",
    "Heroic Archer", "Constriction Attack",
)  # fmt: skip
QUALIFIED_KEYS = (*map(fold, QUALIFIED), "immune")
_OTHER_NAMES = {"fitvery": "veryfit", "ambidextrous": "ambidexterity", "homogeneous": "homogenous"}


def trait_levels(traits: Iterable[str]) -> dict[str, int]:
    """Each trait's level by folded name. Brackets are dropped, except from Injury Tolerance and Fragile."""
    levels: dict[str, int] = {}
    for trait in traits:
        outside = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", " ", trait).strip()
        words = outside.rsplit(None, 1)
        numbered = len(words) == 2 and re.fullmatch(r"\+?[0-9]{1,3}", words[1])
        name = fold_key(words[0] if numbered else outside)
        name = _OTHER_NAMES.get(name, name)
        levels[name] = levels.get(name, 0) + (int(words[1]) if numbered else 1)
        whole = fold(trait).replace("homogeneous", "homogenous").removeprefix("metatrait")
        if whole.startswith("injurytolerance"):
            levels |= {kind: 1 for kind in map(fold, (*TOLERANCES, "Damage Reduction")) if kind in whole}
        elif whole.startswith("fragile"):
            levels |= {kind: 1 for kind in map(fold, FRAGILITIES) if kind in whole}
        elif whole.startswith(QUALIFIED_KEYS):
            levels.setdefault(next(filter(whole.startswith, QUALIFIED_KEYS)), 1)
    if "homogenous" in levels or "diffuse" in levels:
        levels |= {"nobrain": 1, "novitals": 1}
    if "diffuse" in levels:
        levels["noblood"] = 1
    if "nohead" in levels:
        levels["nobrain"] = 1
    return levels


def is_applied(trait: str) -> bool:
    """Whether the rules here do anything with a trait."""
    names = (*TRAITS, *QUALIFIED, *FRAGILITIES, *BUILDS, *_APPLIED_ELSEWHERE)
    return not trait_levels([trait]).keys().isdisjoint(map(fold_key, names)) or bool(first_mentioned([trait], VISIONS))


def first_mentioned(traits: Iterable[str], names: Iterable[str]) -> str:
    """The first of these names that any trait has, even in brackets, as in 'Restricted Vision (Tunnel Vision)'."""
    written = "|".join(fold(trait).replace("°", "").replace("degree", "") for trait in traits)
    return next((name for name in names if fold(name).replace("°", "") in written), "")


def familiar_styles(traits: Iterable[str]) -> set[str]:
    lists = (re.fullmatch(r"style familiarity\W*(.*)", trait, re.IGNORECASE) for trait in traits)
    return {fold(style) for found in lists if found for style in re.split("[,;]", found[1])}
