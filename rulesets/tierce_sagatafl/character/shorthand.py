"""Reading a fighter from one line, such as `weapon=axe skill=4 feint=5`, and checking a sheet as a whole."""

from collections.abc import Iterator, Mapping
from typing import Any

from tierce_engine import Fault, Keys, fold, hint
from tierce_sagatafl.character.sheet import UNARMED_SKILLS, Sheet, levels, weapon_tables
from tierce_sagatafl.character.weapons import COMMON, MOST_DICE, Weapon
from tierce_sagatafl.combat.action_points import SPEED_KEYS

SKILLS = ("Feint", "Dodge", "Shield", "Disarm", "Power Strike", "Critical Strike", "Precise Strike", *UNARMED_SKILLS)
_SKILL_KEYS = {fold(skill): skill for skill in SKILLS} | {"block": "Shield"}
_TRAITS = ("reflexes", "strength", "balance", "hardiness", "toughness", "casual_intelligence", "casual_perception")
_NOT_SKILLS = {fold(trait): f"give it as the key {trait}" for trait in _TRAITS} | {
    "parry": "a Parry rolls the weapon's skill",
    "dodgemw": "give it as dodge_mw = true",
}


def expand(typed: dict[str, Any]) -> dict[str, Any]:
    """Turn `weapon`, `skill`, `damage` and bare skills into the sheet's `weapons` and `skills`."""
    keys = Keys(typed)
    weapon, skill, damage = map(keys.take, ("weapon", "skill", "damage"))
    new_skills = _take_skills(keys)
    if not new_skills and weapon is None and skill is None and damage is None:
        return keys.table
    try:
        skills = levels(keys.get("skills") or {})
    except ValueError:
        return keys.table  # the reader names the fault
    weapons = weapon_tables(keys.get("weapons") or ())
    given = weapon_tables(weapon)
    if not isinstance(skills, Mapping) or not all(isinstance(one, Mapping) for one in (*weapons, *given)):
        return keys.merged({"weapons": [*given, *weapons]})
    if given:
        old_level = _level(weapons[0], skills) if weapons else None
        weapons = _in_front(given, weapons)
        if skill is None and _level(weapons[0], skills) is None and fold(_name(weapons[0])) not in ("punch", "kick"):
            skill = old_level
    if damage is not None:
        first = weapons[0] if weapons else {"name": "Weapon"}
        weapons = [Keys(first).merged({"damage": damage}), *weapons[1:]]
    if skill is not None and not weapons:
        new_skills["Brawling"] = skill
    elif skill is not None and str(Keys(weapons[0]).get("skill")).isdecimal():
        weapons[0] = Keys(weapons[0]).merged({"skill": skill})
    elif skill is not None:
        new_skills[str(Keys(weapons[0]).get("skill") or _name(weapons[0]))] = skill
    return keys.merged({"skills": Keys(skills).merged(new_skills), "weapons": weapons})


def _take_skills(keys: Keys) -> dict[str, Any]:
    """Remove the keys that name a skill, such as `feint=5`, and return them by the skill's name."""
    skills = {}
    for key, value in list(keys.table.items()):
        # `shield = true` says that one is carried, and `shield = 4` how well it is used.
        if fold(key) in _SKILL_KEYS and (fold(key) != "shield" or str(value).strip().isdecimal()):
            skills[_SKILL_KEYS[fold(key)]] = keys.table.pop(key)
    return skills


def _name(weapon: Mapping[str, Any]) -> str:
    return str(Keys(weapon).get("name") or "")


def _level(weapon: Mapping[str, Any], skills: Mapping[str, Any]) -> Any:
    skill = str(Keys(weapon).get("skill") or "")
    if skill:
        return skill if skill.isdecimal() else Keys(skills).get(skill)
    common, own = Weapon(_name(weapon)).common, Keys(skills).get(_name(weapon))
    return Keys(skills).get(common.name) if own is None and common else own


def _in_front(given: list[Any], carried: list[Any]) -> list[Any]:
    """The given weapons, each laid over the carried one of its name, and then the rest."""
    by_name = {fold(_name(weapon)): weapon for weapon in carried}
    front = [Keys(by_name.get(fold(_name(weapon)), {})).merged(weapon) for weapon in given]
    names = {fold(_name(weapon)) for weapon in given}
    return [*front, *(weapon for weapon in carried if fold(_name(weapon)) not in names)]


def faults(sheet: Sheet) -> Iterator[Fault]:
    known = {fold(key) for key in SPEED_KEYS}
    for key in sheet.speed:
        if fold(key) not in known:
            yield Fault(("speed", key), f"is not an action with a Speed Factor. {hint(key, SPEED_KEYS)}")
    seen = set()
    for place, weapon in enumerate(sheet.weapons, 1):
        path = ("weapons", str(place))
        if not fold(weapon.name) or fold(weapon.name) in seen:
            yield Fault((*path, "name"), f"'{weapon.name}' is given twice" if fold(weapon.name) else "is missing")
        elif not weapon.sides:
            near = hint(weapon.name, [common.name for common in COMMON.values()])
            yield Fault(path, f"'{weapon.name}' is not a common weapon, so it needs a damage die such as d6. {near}")
        if isinstance(weapon.skill, str) and weapon.skill and not any(map(str.isalpha, weapon.skill)):
            yield Fault((*path, "skill"), f"should be a skill's name, or a level from 0 to {MOST_DICE}")
        seen.add(fold(weapon.name))
    yield from _misspelt_skills(sheet)


def _misspelt_skills(sheet: Sheet) -> Iterator[Fault]:
    """Any skill may be listed, but a near miss of one that the rules use, or a trait, would silently go unused."""
    used = {fold(name) for name in (*SKILLS, *(sheet.skill_with(weapon)[0] for weapon in sheet.weapons))}
    for name in sheet.skills:
        if fold(name) in used:
            continue
        if fold(name) in _NOT_SKILLS:
            yield Fault(("skills", name), f"is not a skill; {_NOT_SKILLS[fold(name)]}")
        else:
            from difflib import get_close_matches

            lacking = {key: skill for key, skill in _SKILL_KEYS.items() if not sheet.skill(skill)}
            for near in get_close_matches(fold(name), lacking, n=1, cutoff=0.8):
                yield Fault(("skills", name), f"is not a skill that the rules use. Did you mean '{lacking[near]}'?")
