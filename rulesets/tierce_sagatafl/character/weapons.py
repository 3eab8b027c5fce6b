"""Weapons, and the common ones that can be given by name alone."""

import re
from functools import cached_property
from typing import Literal, NamedTuple

from tierce_engine import fold, key, record

Kind = Literal["weapon", "staff", "natural"]
MOST_DICE = 30


@record
class Die:
    """A weapon's damage die."""

    sides: int

    def __str__(self) -> str:
        return f"d{self.sides}"

    @classmethod
    def parse(cls, text: str) -> "Die":
        found = re.fullmatch(r"(?:1?d)?(\d{1,3})", text.lower().replace(" ", ""))
        if not found or not 2 <= int(found[1]) <= 100:
            raise ValueError(f"should be one die from d2 to d100, such as d6, not '{text[:40]}'")
        return cls(int(found[1]))


class CommonWeapon(NamedTuple):
    name: str
    sides: int
    cutting: bool = False
    kind: Kind = "weapon"


COMMON = {
    fold(weapon.name): weapon
    for weapon in (
        CommonWeapon("Dagger", 4, cutting=True),
        CommonWeapon("Knife", 4, cutting=True),
        CommonWeapon("Club", 6),
        CommonWeapon("Shortsword", 6, cutting=True),
        CommonWeapon("Rapier", 6),
        CommonWeapon("Spear", 6),
        CommonWeapon("Staff", 6, kind="staff"),
        CommonWeapon("Quarterstaff", 6, kind="staff"),
        CommonWeapon("Broadsword", 8, cutting=True),
        CommonWeapon("Sword", 8, cutting=True),
        CommonWeapon("Axe", 8, cutting=True),
        CommonWeapon("Mace", 8),
        CommonWeapon("Two-handed sword", 10, cutting=True),
        CommonWeapon("Two-handed axe", 10, cutting=True),
        CommonWeapon("Greatsword", 10, cutting=True),
        CommonWeapon("Greataxe", 10, cutting=True),
        CommonWeapon("Punch", 2, kind="natural"),
        CommonWeapon("Kick", 4, kind="natural"),
        CommonWeapon("Bite", 6, kind="natural"),
        CommonWeapon("Claws", 6, kind="natural"),
    )
}


@record
class Weapon:
    name: str = key(help="A common weapon's name gives the other keys their defaults")
    skill: int | str = key("", "The skill that it uses, or its level; by default its own name", low=0, high=MOST_DICE)
    damage: Die | None = key(None, "The die rolled for each net Success", aliases=("die", "dmg"))
    cutting: bool | None = key(None, "Whether it can behead and cleave", aliases=("cut",))
    kind: Kind | None = key(None, "A staff has its own AP classes; a natural weapon is never dropped and cannot Parry")

    @cached_property
    def common(self) -> CommonWeapon | None:
        """The common weapon that its name ends with: a 'Rusty spear' is a spear."""
        name = fold(self.name)
        return COMMON.get(max((known for known in COMMON if name.endswith(known)), key=len, default=""))

    @cached_property
    def sides(self) -> int:
        return self.damage.sides if self.damage else self.common.sides if self.common else 0

    @cached_property
    def cuts(self) -> bool:
        return bool(self.common and self.common.cutting) if self.cutting is None else self.cutting

    @cached_property
    def category(self) -> str:
        """Its kind, or for the attacks that anyone can make, `punch`, `kick` or `bash`."""
        if fold(self.name) in ("punch", "kick", "bash"):
            return fold(self.name)
        return self.kind or (self.common.kind if self.common else "weapon")

    @cached_property
    def wielded(self) -> bool:
        """Whether it has to be in hand, and so can Parry and be dropped."""
        return self.category in ("weapon", "staff")


PUNCH = Weapon("punch")
KICK = Weapon("kick")
BASH = Weapon("bash", "Shield", Die(4))
