"""Names on a sheet that nearly spell a trait or a skill, and so would silently have no effect."""

import re
from collections.abc import Iterator

from tierce_engine import fold, spelling_notices
from tierce_gurps.character.sheet import Sheet
from tierce_gurps.character.skills import SPELLINGS, family, feint_parent
from tierce_gurps.character.traits import TOLERANCES, TRAITS, trait_levels

_WITH_A_LIST = ("Injury Tolerance", "Style Familiarity")


def notices(sheet: Sheet) -> Iterator[str]:
    for trait in sheet.traits:
        yield from spelling_notices(
            "traits", trait, (*TRAITS, *_WITH_A_LIST), compared=next(iter(trait_levels([trait])))
        )
        if fold(trait).startswith("injurytolerance"):
            for kind in map(str.strip, re.split(r"[(),;:]", trait)[1:]):
                yield from spelling_notices("traits", kind, TOLERANCES, compared=next(iter(trait_levels([kind]))))
    if sheet.spells:
        from tierce_gurps.magic.table import spell_notices

        yield from spell_notices(sheet)
    own = [name.partition("(")[0].strip() for name in sheet.skills]
    used = [one.skill.partition("(")[0].strip() for one in sheet.weapons] + [one.skill for one in sheet.tricks]
    for name in sheet.skills:
        parent = feint_parent(name)
        if parent is None:
            yield from spelling_notices("skills", name, (*SPELLINGS.values(), "Feint", *used), compared=family(name))
        else:
            yield from spelling_notices("skills", name, (*own, *used), compared=family(parent))
    for weapon in sheet.weapons:
        if family(weapon.skill) not in map(family, own):
            yield from spelling_notices("weapons", weapon.skill, SPELLINGS.values(), compared=family(weapon.skill))
