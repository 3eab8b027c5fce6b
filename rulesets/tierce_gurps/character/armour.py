"""Which hit locations the keys of a sheet's DR table cover."""

from collections.abc import Mapping

from tierce_engine import fold
from tierce_gurps.character.notation import Armour
from tierce_gurps.character.sheet import Sheet

_PARTS = ("all", "torso", "vitals", "groin", "neck", "face", "skull", "eye", "arm", "hand", "leg", "foot")
_COVERS = {"head": ("skull", "face"), "body": ("torso", "groin"), "limbs": ("arm", "leg"), "feet": ("foot",)}
COVERS = {part: (part,) for part in _PARTS} | _COVERS


def covered_by(name: str) -> tuple[str, ...]:
    """The hit locations that a key of a DR table stands for."""
    return COVERS.get(fold(name)) or COVERS.get(fold(name).removesuffix("s"), ())


def own_parts(sheet: Sheet) -> set[str]:
    """The folded names and kinds of the parts of a body that is not a human's."""
    if not sheet.body:
        return set()
    from tierce_gurps.monsters.bodies import parts_in  # a fight between humans does not pay for this import

    return {fold(word) for part in parts_in(sheet.body) for word in (part.name, part.kind or "")}


def armour_by_part(sheet: Sheet) -> dict[str, Armour]:
    """A key that names one part wins over one that covers several."""
    written = sheet.dr if isinstance(sheet.dr, Mapping) else {"all": sheet.dr}
    table = {name: Armour(dr) if isinstance(dr, int) else dr for name, dr in written.items()}
    covered = {part: armour for name, armour in table.items() for part in covered_by(name)}
    return covered | {fold(name): armour for name, armour in table.items()}
