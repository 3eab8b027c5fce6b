"""Which attacks a phrase such as "with Swords and Grab" means. Sheets say this only in free text."""

import re
from collections.abc import Sequence

from tierce_engine import fold
from tierce_hero.character.powers import Power
from tierce_hero.character.sheet import Maneuver, Weapon
from tierce_hero.combat.defence.block_and_dodge import BLOCK
from tierce_hero.combat.maneuvers import ATTACKS

_CATEGORIES = {
    "Blades": r"\w*sword|\w*blade|dagger|knife|knive|rapier|sab(?:er|re)|scimitar|katana|cutlass|dirk|falchion",
    "Axes": r"\w*axe?|hatchet",
    "Maces": r"mace|\w*hammer|maul|pick",
    "Polearms": r"\w*spear|polearm|pike|halberd|glaive|trident|javelin|lance",
    "Clubs": r"club|cudgel|baton",
    "Staffs": r"\w*staff|stave",
    "Flails": r"flail",
    "Bows": r"(?:long|short)?bow",
    "Crossbows": r"crossbow",
    "Slings": r"sling",
    "Small Arms": r"firearm|small arm|\w*gun|pistol|revolver|rifle|musket|carbine",
}
SHOOTING = ("Bows", "Crossbows", "Slings", "Small Arms")
BLUNT = ("Clubs", "Staffs")
_GROUPS = {
    "all": r"all(?: combat| attacks?| actions?)?|combat|overall",
    "hth": r"(?:all )?(?:hth|hand[- ]to[- ]hand|melee)(?: combat| attacks?)?",
    "ranged": r"(?:all )?ranged?(?: combat| attacks?)?",
    "barehanded": r"unarmed(?: combat| attacks?)?|bare ?hand(?:s|ed)?|empty hand",
    "martial": r"(?:all )?martial(?: arts?| maneuvers?)?",
}
_STYLES = r"karate|kung fu|boxing|fencing|judo|ju-?jutsu|aikido|wrestling|savate|ninjutsu|kenjutsu|tae kwon do|commando"


def category(name: str) -> str:
    """The weapon category that a name suggests, if any."""
    return next((kind for kind, words in _CATEGORIES.items() if re.search(rf"\b(?:{words})s?\b", name, re.I)), "")


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", text.casefold())}


def _meant(
    phrase: str, weapons: Sequence[Weapon], maneuvers: Sequence[Maneuver], containers: dict[str, str]
) -> list[str]:
    for group, pattern in _GROUPS.items():
        if re.fullmatch(pattern, phrase, re.I):
            return [group]
    if re.fullmatch(r"(?:all )?mental(?: combat| attacks?| powers?)?", phrase, re.I):
        return [one.name for one in weapons if isinstance(one, Power) and one.effect.is_mental]
    wanted = _words(phrase) - {"all", "any", "the", "hi", "her", "attack", "power", "multipower", "group"}
    if not wanted:
        return []
    own = [*(weapon.name for weapon in weapons), *(maneuver.name for maneuver in maneuvers)]
    standard = [maneuver.name for maneuver in (*ATTACKS, BLOCK)]
    folded, kind = fold(phrase).removesuffix("s"), category(phrase)
    return (
        [name for name in dict.fromkeys(own + standard) if fold(name).removesuffix("s") == folded]
        or [weapon.name for weapon in weapons if kind and fold(kind).startswith(folded) and weapon.category == kind]
        or [name for name in own if wanted <= _words(name) or (len(folded) > 4 and folded in fold(name))]
        or [name for name, container in containers.items() if wanted <= _words(container)]
        or [weapon.name for weapon in weapons if kind and phrase.endswith("s") and weapon.category == kind]
        or (["martial"] if maneuvers and re.search(_STYLES, phrase, re.I) else [])
    )


def attacks_named(
    text: str, weapons: Sequence[Weapon], maneuvers: Sequence[Maneuver], containers: dict[str, str]
) -> tuple[tuple[str, ...], list[str]]:
    """The attacks that the text names, and its phrases that name none.

    `containers` has the list or framework that each weapon is in.
    """
    text = re.sub(r"^\s*(?:with\b|w/)\s*", "", text[:400], flags=re.I).strip(" .")
    if whole := [one.name for one in weapons if fold(one.name) == fold(text)]:
        return tuple(whole), []
    phrases = [phrase.strip(" []()") for phrase in re.split(r"[,;/&]|\b(?:and|or|with)\b", text, flags=re.I)]
    found = {phrase: _meant(phrase, weapons, maneuvers, containers) for phrase in phrases if phrase}
    names = tuple(dict.fromkeys(name for meant in found.values() for name in meant))
    return names, [phrase for phrase, meant in found.items() if not meant]
