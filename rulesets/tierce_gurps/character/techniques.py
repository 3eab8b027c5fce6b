"""Techniques, which a sheet lists among its skills as 'Kicking (Karate)'. Feint has its own rules."""

import re
from typing import TYPE_CHECKING

from tierce_gurps.character import skills
from tierce_gurps.character.skills import family, skill_key

if TYPE_CHECKING:
    from tierce_gurps.character.derived import DerivedStats

_APPLIED = (
    "Feint", "Kicking", "Arm Lock", "Choke Hold", "Disarming", "Ground Fighting", "Dual-Weapon Attack",
    "Off-Hand Weapon Training",
)  # fmt: skip
_SKILLS_WITH_SPECIALTIES = (
    "Fast-Draw",
    "Armoury",
    "Armory",
    "Connoisseur",
    "Savoir-Faire",
    "Combat Art",
    "Combat Sport",
)
_NOT_FOR_AN_ATTACK = frozenset(map(family, (*_APPLIED, *_SKILLS_WITH_SPECIALTIES))) | skills.MISSILES | skills.MELEE


def _listed(derived: "DerivedStats", technique: str, skill: str) -> int | None:
    """A technique that names no skill goes with any."""
    found = derived.skills.get(skill_key(f"{technique} ({skill})")) or derived.skills.get(skill_key(technique))
    return found[1] if found else None


def technique_modifier(derived: "DerivedStats", technique: str, skill: str, default: int, most: int = 0) -> int:
    """What a technique adds to its skill: from its `default`, which needs no training, up to `most`."""
    level = _listed(derived, technique, skill)
    base = None if level is None else derived.skill(skill)
    return default if level is None or base is None else max(default, min(level - base, most))


def other_techniques(derived: "DerivedStats", skill: str, *, unarmed: bool) -> dict[str, int]:
    """The levels of the techniques for a skill that the rules do not apply by themselves."""
    found: dict[str, int] = {}
    for name, level in derived.skills.values():
        if (parts := re.fullmatch(r"(.+?) ?\((.+)\)", name)) and family(name) not in _NOT_FOR_AN_ATTACK:
            is_for_skill = family(parts[2]) in skills.UNARMED if unarmed else skill_key(parts[2]) == skill_key(skill)
            if is_for_skill:
                found[parts[1]] = max(level, found.get(parts[1], level))
    return found
