"""Skills that nearly spell a weapon's, and so would silently have no effect."""

from collections.abc import Iterator

from tierce_engine import fold, spelling_notices
from tierce_sagatafl.character.sheet import Sheet


def notices(sheet: Sheet) -> Iterator[str]:
    used = [sheet.skill_with(weapon) for weapon in sheet.weapons]
    lacking = [name for name, level in used if level is None]
    for skill in sheet.skills:
        if all(fold(skill) != fold(name) for name, _ in used):
            yield from spelling_notices("skills", skill, lacking)
