"""The traits, skills and techniques of a GCA character."""

import re
from collections.abc import Sequence

from tierce_engine import fold, items_in
from tierce_gurps.character import skills
from tierce_gurps.character.body_parts import Moment
from tierce_gurps.importers.draft import Draft
from tierce_gurps.importers.gca.document import Node

_IN_THE_NUMBERS = r"(racial |extra |reduced )?(st|dx|iq|ht|will|per|perception|hit points|fatigue points|basic \w+)"
_IN_THE_NUMBERS += r"( bonus| penalty)?"
_IN_A_FIGHT = {"st", "dx", "ht", "will", "dodge", "parry", "block", "dr", *skills.MELEE, *skills.UNARMED}
_IN_A_FIGHT |= skills.MISSILES | skills.SHIELDS


def read_traits(draft: Draft, traits: Sequence[Node], race: str) -> None:
    for trait in traits:
        # A racial template names its own copy of a trait after the race.
        name = trait.name.removeprefix(f"{race} ") if race else trait.name
        if re.fullmatch(_IN_THE_NUMBERS, name, re.IGNORECASE):
            continue
        level, level_name = _level(trait)
        if fold(level_name).endswith(fold(name)):
            name, level_name = level_name, ""
        remarks = filter(None, (level_name, trait.text("nameext"), *map(modifier_name, trait.modifiers)))
        listed = ", ".join(dict.fromkeys(remarks))
        draft.trait(f"{name} ({listed})" if listed else name, None if name == "Striker" else level)
        for bonus in trait.all("conditionals/bonus"):
            if skills.family(target := bonus.text("targetname")) in _IN_A_FIGHT:
                when: Moment = "attacked" if fold(target) in ("dodge", "parry", "block", "dr") else "start"
                draft.keep_as_text(f"{name}: {bonus.number('value') or 0:+g} to {target} {bonus.text('notes')}", when)


def _level(trait: Node) -> tuple[float | None, str]:
    """Its level if it is bought by the level, or else its level's name if that has one."""
    level, names = trait.number("level"), trait.text("calcs/levelnames")
    if level is None or not (names or "/" in trait.text("calcs/cost")):
        return None, ""
    # A first name in square brackets is that of level 0.
    listed = [name.strip(' "') for name in re.sub(r"^\[[^\]]*\],", "", names).split(",")] if names else []
    name = listed[int(level) - 1] if 1 <= level <= len(listed) else ""
    return (level, "") if not listed or re.fullmatch(r"\+?\d+", name) else (None, name)


def modifier_name(modifier: Node) -> str:
    if roll := re.search(r"resist on a roll of (\d+)", modifier.name):
        return roll[1]
    details = modifier_details(modifier)
    return f"{modifier.name}: {details}" if details else modifier.name


def modifier_details(modifier: Node) -> str:
    level, names = modifier.number("level") or 0, items_in(modifier.text("levelnames"))
    level_name = names[int(level) - 1].strip('"') if 1 <= level <= len(names) else ""
    return ", ".join(filter(None, (modifier.text("nameext"), level_name)))


def read_skills(draft: Draft, known: Sequence[Node]) -> None:
    """A technique has its skill as its extension, so it reads as a skill does: `Feint (Rapier)`."""
    for skill in known:
        if (level := skill.number("level")) is not None and level > 0:
            draft.skill(skill.full_name, level)
        elif not skill.text("childkeylist"):
            draft.note("Left out for want of a level", skill.full_name)
