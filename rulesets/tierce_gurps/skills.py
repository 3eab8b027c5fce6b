"""What the rules know about skills and traits by name."""

import re
from collections.abc import Iterable
from functools import lru_cache

from tierce_engine import fold, fold_key


def _folded(names: str) -> frozenset[str]:
    return frozenset(map(fold, names.split(", ")))


UNARMED = _folded("Boxing, Brawling, Judo, Karate, Sumo Wrestling, Wrestling")
FENCING = _folded("Main-Gauche, Rapier, Saber, Smallsword")
FLAILS = _folded("Flail, Two-Handed Flail, Kusari")
SHIELDS = _folded("Shield, Cloak, Buckler")
MELEE = FENCING | FLAILS
MELEE |= _folded(
    "Axe/Mace, Broadsword, Force Sword, Force Whip, Jitte/Sai, Knife, Lance, Monowire Whip, Polearm, Shortsword, "
    "Spear, Staff, Tonfa, Two-Handed Axe/Mace, Two-Handed Sword, Whip"
)
FIREARMS = _folded("Guns, Beam Weapons, Gunner")
MISSILES = FIREARMS | _folded("Bow, Crossbow, Sling, Blowpipe, Thrown Weapon")
NIMBLE = _folded("Judo, Karate")  # they parry weapons freely, and suffer from encumbrance as fencing does
GOOD_RETREAT = NIMBLE | {"boxing"}
_EASY = SHIELDS | FIREARMS | _folded("Knife, Crossbow, Thrown Weapon, Innate Attack")
_HARD = FLAILS | _folded("Sling, Blowpipe, Net")


@lru_cache(maxsize=1024)
def skill_key(name: str) -> str:
    """The form in which skill names are compared. Tech levels do not count."""
    return fold(re.sub(r"/TL\s*\d*\^?", "", name, flags=re.IGNORECASE)).replace("sabre", "saber")


@lru_cache(maxsize=1024)
def family(name: str) -> str:
    """A skill without its specialty: 'guns' for Guns (Pistol)."""
    return skill_key(name.partition("(")[0])


def default_penalty(name: str) -> int:
    """How far below DX an untrained user is."""
    kind = family(name)
    return 0 if kind in UNARMED or kind == "dx" else 4 if kind in _EASY else 6 if kind in _HARD else 5


def feint_parent(name: str) -> str | None:
    """The skill that a Feint technique belongs to; empty for a bare 'Feint', and None for any other skill."""
    found = re.fullmatch(r"feint(?:[\s_:-]*\((.*)\)|[\s_:-]+(.*))?", name.strip(), re.IGNORECASE)
    return (found[1] or found[2] or "").strip() if found else None


_TOLERANCES = ("unliving", "homogenous", "diffuse", "nobrain", "novitals", "nohead", "noneck", "noeyes")
_OTHER_NAMES = {"fitvery": "veryfit", "ambidextrous": "ambidexterity", "homogeneous": "homogenous"}


def trait_levels(traits: Iterable[str]) -> dict[str, int]:
    """Each trait's level by folded name. What is in brackets is dropped, except from Injury Tolerance."""
    levels: dict[str, int] = {}
    for trait in traits:
        outside = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", " ", trait).strip()
        words = outside.rsplit(None, 1)
        numbered = len(words) == 2 and re.fullmatch(r"\+?[0-9]{1,3}", words[1])
        name = fold_key(words[0] if numbered else outside)
        name = _OTHER_NAMES.get(name, name)
        levels[name] = levels.get(name, 0) + (int(words[1]) if numbered else 1)
        if name.startswith("injurytolerance"):
            whole = fold(trait).replace("homogeneous", "homogenous")
            levels |= {kind: 1 for kind in _TOLERANCES if kind in whole}
    if "homogenous" in levels or "diffuse" in levels:
        levels |= {"nobrain": 1, "novitals": 1}
    if "nohead" in levels:
        levels["nobrain"] = 1
    return levels


def familiar_styles(traits: Iterable[str]) -> set[str]:
    lists = (re.fullmatch(r"style familiarity\W*(.*)", trait, re.IGNORECASE) for trait in traits)
    return {fold(style) for found in lists if found for style in re.split("[,;]", found[1])}
