"""Names on a sheet that nearly spell a skill or an attack, and so would silently have no effect."""

from collections.abc import Iterator

from tierce_engine import spelling_notices
from tierce_hero.character.sheet import Sheet, category_of
from tierce_hero.character.weapons import WEAPONS

_SKILLS = ("Feint", "Breakfall", "Paramedics", "Paramedic", "Perception")
_KINDS_OF_ATTACK = ("all", "hth", "ranged", "martial", "Strike", "Block", "Disarm", "Shove", "Throw", "Haymaker")


def notices(sheet: Sheet) -> Iterator[str]:
    categories = [weapon.category or weapon.name for weapon in sheet.weapons]
    categories += [*(weapon["category"] for weapon in WEAPONS), "Barehanded", "Unarmed"]
    feints = {name: category for category, name in sheet.feints.items()}
    for name in sheet.skills:
        if name in feints:
            yield from _if_near("skills", name, feints[name], categories)
        else:
            yield from spelling_notices("skills", name, _SKILLS, compared=name.partition("(")[0])

    attacks = [
        *_KINDS_OF_ATTACK,
        *categories,
        *(one.name for one in sheet.weapons),
        *(one.name for one in sheet.maneuvers),
    ]
    lists = {
        "levels": [name for levels in sheet.levels for name in levels.attacks],
        "lightning_only": list(sheet.lightning_only),
        "weapon_elements": list(sheet.weapon_elements),
    }
    for key, names in lists.items():
        for name in names:
            yield from _if_near(key, name, name, attacks)


def _if_near(key: str, written: str, name: str, known: list[str]) -> list[str]:
    """A category is the same in the singular and the plural."""
    if category_of(name) in map(category_of, known):
        return []
    return spelling_notices(key, written, known, compared=name) or spelling_notices(
        key, written, known, compared=f"{name}s"
    )
