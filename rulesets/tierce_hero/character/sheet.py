"""A HERO character sheet. Distances are in metres in both editions."""

import re
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any, Literal

from attrs import frozen

from tierce_engine import fold, items_in, key, plain_dashes
from tierce_hero.character.characteristics import (
    SIXTH_EDITION_FIGURES,
    Figures,
    characteristic_roll,
    fifth_edition_figures,
)
from tierce_hero.character.notation import Damage
from tierce_hero.combat.injury.hit_locations import covered

Whole = int  # for the class in which `int` names a Characteristic
ALIASES = {
    "dex": ("dexterity",),
    "damage": ("dmg",),
    "str_min": ("str_minimum", "min_str"),
    "levels": ("csl", "csls", "combat_levels", "combat_skill_levels"),
    "maneuvers": ("martial", "maneuver", "martial_arts", "martial_maneuvers"),
}
"""Other spellings of the keys that shorthand has to find."""
Effect = Literal["strike", "killing", "nnd", "block", "dodge", "grab", "disarm", "escape", "shove", "none"]


def _roll(value: Any) -> Any:
    """`13-` is 13."""
    return re.sub(r"(?<=\d)\s*(-|or less)$", "", plain_dashes(value).strip()) if isinstance(value, str) else value


def tidy_rolls(table: Any) -> Any:
    """A table of rolls, also from text such as `Feint 13-, Breakfall 12-`."""
    if isinstance(table, str):
        table = items_in(table, ",;")
    if isinstance(table, list):
        found = [re.fullmatch(r"(.*\D)(\d+)", str(_roll(part))) for part in table if str(part).strip()]
        if not all(found):
            raise ValueError("should give each skill its roll: { Feint = 13 }, or 'Feint 13-, Breakfall 12-'")
        table = {match[1].strip(" :="): match[2] for match in found if match}
    return {name: _roll(value) for name, value in table.items()} if isinstance(table, Mapping) else table


@frozen(kw_only=True)
class Weapon:
    """A weapon or an attack power. `damage` is its own, before STR."""

    name: str = key(help="What to call it")
    damage: Damage = key(help="Before STR: 1d6+1 killing, 4d6 normal or 2d6 nnd", aliases=ALIASES["damage"])
    str_min: int = key(0, "STR Minimum; 0 for none", low=0, high=999, aliases=ALIASES["str_min"])
    ranged: bool = key(False, "Whether it is a ranged attack")
    adds_str: bool | None = key(None, "Whether STR adds damage; by default, unless it is ranged or NND")
    energy: bool = key(False, "Meets ED, not PD")
    ocv: int = key(0, "Its OCV modifier", low=-99, high=99)
    range_mod: int = key(0, "Cancels this much of the Range Modifier", low=-99, high=99, aliases=("rmod",))
    end: int = key(0, "END for each use, apart from STR", low=0, high=999)
    stun_multiplier: int = key(0, "Added to a Killing attack's STUN multiplier", low=-5, high=99, aliases=("stunx",))
    armour_piercing: bool = key(False, "Halves defences that are not Hardened", aliases=("ap",))
    advantages: float | None = key(None, "Total of its damage Advantages, which thin added DCs", low=0, high=20)
    stun_only: bool = key(False, "Does no BODY")
    knockback: bool = key(True, "Whether it can do Knockback")
    category: str = key("", "Its Weapon Familiarity category, such as Blades")
    reach: int = key(0, "Metres that it adds to reach", low=0, high=999)


@frozen(kw_only=True, cache_hash=True)
class Maneuver:
    """A Combat Maneuver. Those on a sheet are martial."""

    name: str = key(help="What to call it")
    effect: Effect = key("strike", "What it does")
    ocv: int = key(0, "Its OCV modifier", low=-99, high=99)
    dcv: int = key(0, "Its DCV modifier", low=-99, high=99)
    dc: int = key(0, "DCs added; all of a killing or nnd one's; in a STR contest, +5 STR each", low=0, high=99)
    falls: bool = key(False, "The target falls")
    you_fall: bool = key(False, "The attacker falls")
    grabs: bool = key(False, "It also Grabs, as a choke does")
    velocity: bool = key(False, "Adds a DC for each 10 m of velocity")
    after_block: bool = key(False, "Must follow a successful Block")
    ranged: bool = key(False, "It is for ranged attacks")


@frozen(kw_only=True)
class Levels:
    """Some Combat Skill Levels."""

    count: int = key(1, "How many", low=0, high=99)
    attacks: tuple[str, ...] = key(("all",), "all, hth, ranged, martial, or weapons, categories and maneuvers by name")
    only: Literal["any", "ocv", "dcv"] = key("any", "Whether they can go only to OCV, or only to DCV")


@frozen(kw_only=True, slots=False)
class _Primaries:
    str: Whole = key(10, "Strength", low=-99, high=999, aliases=("strength", "st"))
    dex: Whole = key(10, "Dexterity", low=-99, high=999, aliases=ALIASES["dex"])
    con: Whole = key(10, "Constitution", low=0, high=999, aliases=("constitution",))
    int: Whole = key(10, "Intelligence", low=-99, high=999, aliases=("intelligence",))
    ego: Whole = key(10, "Ego", low=-99, high=999)
    pre: Whole = key(10, "Presence", low=-99, high=999, aliases=("presence",))


@frozen(kw_only=True, slots=False)
class Sheet(_Primaries):
    ocv: int | None = key(None, "Offensive Combat Value: 3, or DEX/3 in 5th edition", low=-99, high=99)
    dcv: int | None = key(None, "Defensive Combat Value: 3, or DEX/3", low=-99, high=99)
    spd: int | None = key(None, "Speed: 2, or 1 + DEX/10", low=0, high=99, aliases=("speed",))
    pd: int | None = key(None, "Physical Defense that is not resistant: 2, or STR/5", low=0, high=999)
    ed: int | None = key(None, "Energy Defense that is not resistant: 2, or CON/5", low=0, high=999)
    rec: int | None = key(None, "Recovery: 4, or STR/5 + CON/5", low=0, high=999, aliases=("recovery",))
    end: int | None = key(None, "Endurance: 20, or 2 × CON", low=0, high=9999, aliases=("endurance",))
    body: int = key(10, "Body", low=1, high=9999)
    stun: int | None = key(None, "Stun: 20, or BODY + STR/2 + CON/2", low=1, high=9999)
    running: int = key(12, "Metres in a Full Move", low=0, high=9999, unit="m")
    flight: int = key(0, "Metres in a Full Move by Flight", low=0, high=9999)
    stretching: int = key(0, "Metres added to reach", low=0, high=999)
    hexes: int = key(1, "How many hexes of a map the figure fills", low=1, high=61)
    per: int | None = key(None, "PER Roll: 9 + INT/5", low=0, high=99, aliases=("perception",), tidy=_roll)
    rpd: int = key(0, "Resistant PD, on top of pd", low=0, high=999)
    red: int = key(0, "Resistant ED, on top of ed", low=0, high=999)
    armour: int | Mapping[str, int] = key(
        0, "More resistant PD and ED, all over or by location: { head = 6, 9-13 = 4 }", low=0, high=999
    )
    hardened: bool = key(False, "Armor Piercing does not halve these defences")
    physical_reduction: int = key(0, "Physical Damage Reduction, per cent", low=0, high=100, unit="%")
    energy_reduction: int = key(0, "Energy Damage Reduction, per cent", low=0, high=100, unit="%")
    resistant_reduction: bool = key(True, "Whether Damage Reduction works on Killing damage too")
    knockback_resistance: int = key(0, "Metres taken off Knockback", low=0, high=9999, unit="m")
    immune: tuple[str, ...] = key((), "The NND attacks that do nothing to this fighter, by name")
    cannot_be_stunned: bool = key(False, "Is never Stunned")
    takes_no_stun: bool = key(False, "Loses only BODY, and is destroyed at 0")
    shield: int = key(0, "A shield's bonus to DCV and to Block", low=0, high=99)
    lightning_reflexes: int = key(0, "Added to DEX for the order of acting", low=0, high=999)
    lightning_only: tuple[str, ...] = key((), "Limits Lightning Reflexes to these attacks, named as for levels")
    skills: Mapping[str, int] = key(
        {}, "Rolls by name: Feint, Feint (Blades), Breakfall", low=0, high=99, tidy=tidy_rolls
    )
    skill_levels: int = key(0, "Skill Levels that apply to Feint and Breakfall", low=0, high=99)
    levels: tuple[Levels, ...] = key((), "Combat Skill Levels; a number means all attacks", aliases=ALIASES["levels"])
    feint_levels: int = key(0, "Combat Skill Levels that need a DEX Roll, in place of Feint", low=0, high=99)
    weapons: tuple[Weapon, ...] = key((), "Weapons and attack powers; the first is in hand")
    maneuvers: tuple[Maneuver, ...] = key(
        (), "Martial maneuvers, by the book's name or in full", aliases=ALIASES["maneuvers"]
    )
    extra_dc: int = key(0, "Extra Damage Classes with martial maneuvers", low=0, high=99)
    weapon_elements: tuple[str, ...] = key(("all",), "The weapons or categories that martial maneuvers work with")
    resist: str = key("best", "The roll that meets a Feint: best, ask, PER or a skill")
    remembers: tuple[str, ...] = key((), "Feinters met before; name one again for each earlier fight")
    watched: tuple[str, ...] = key((), "Feinters whom this fighter has watched, or has heard of")
    reputation: int | None = key(None, "The roll by which foes have heard of this one", low=0, high=99, tidy=_roll)

    @cached_property
    def figures(self) -> Mapping[int, Figures]:
        """By edition."""
        bases = {
            6: SIXTH_EDITION_FIGURES,
            5: fifth_edition_figures(strength=self.str, dex=self.dex, con=self.con, body=self.body),
        }
        given = {name: value for name in Figures._fields if (value := getattr(self, name)) is not None}
        return {edition: base._replace(**given) for edition, base in bases.items()}

    @property
    def acts_at(self) -> int:
        """The DEX at which this fighter's Phase comes."""
        return self.dex + self.lightning_reflexes

    @cached_property
    def rank(self) -> tuple[int, int, int]:
        """The order within a Segment, lowest first: by DEX, then INT, then PRE."""
        return -self.acts_at, -self.int, -self.pre

    @cached_property
    def feints(self) -> Mapping[str, str]:
        """The name of each Feint skill, by its folded weapon category, which is empty if it has none."""
        found = (re.fullmatch(r"feint\b(?:\W+with\b)?\W*(.*?)\W*", name, re.IGNORECASE) for name in self.skills)
        return {category_of(match[1]): match[0] for match in found if match}

    @cached_property
    def perception(self) -> int:
        """The PER Roll, which people also list among the skills."""
        given = (self.per, self.skill("PER"), self.skill("Perception"))
        return next((roll for roll in given if roll is not None), characteristic_roll(self.int))

    def skill(self, name: str) -> int | None:
        return next((roll for own, roll in self.skills.items() if fold(own) == fold(name)), None)

    def armour_at(self, location: int) -> int:
        """The best piece that covers a location roll."""
        if isinstance(self.armour, int):
            return self.armour
        return max((value for where, value in self.armour.items() if location in covered(where)), default=0)


def category_of(text: str) -> str:
    """The form in which weapon categories are compared."""
    name = fold(text)
    return "barehanded" if name in ("unarmed", "barehand", "barehands", "emptyhand") else name.removesuffix("s")


def is_among(name: str, names: Collection[str]) -> bool:
    return any(fold(name) == fold(other) for other in names)


STRANGER = Sheet(dex=13, ocv=5, dcv=5, spd=3)
"""What a fighter takes any foe to be."""
