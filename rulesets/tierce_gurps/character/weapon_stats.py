"""A sheet's weapons as this fighter uses them, with skill, ST and damage worked in."""

import math
import re
from typing import TYPE_CHECKING, NamedTuple

from tierce_engine import Choice, changed, fold
from tierce_gurps.character import skills
from tierce_gurps.character.notation import IMPALING_OR_PIERCING, Damage, Parry
from tierce_gurps.character.sheet import Weapon
from tierce_gurps.character.skills import family
from tierce_gurps.character.special_attacks import is_special, needs_no_skill

if TYPE_CHECKING:
    from tierce_gurps.character.derived import DerivedStats

HANDS = "Punch"
"""The natural weapon that stands for the bare hands."""


_HAND_NAMES = ("punch", "fist", "claw", "slam", "unarmed", "brawling", "karate", "boxing")


class Mode(NamedTuple):
    """One way in which a weapon attacks, such as a sword's swing."""

    name: str
    entry: Weapon  # as the sheet has it
    skill: str
    family: str  # the skill without its specialty
    level: int
    known: bool  # if not, `level` is the untrained default until the game master gives one
    st_shortfall: int  # points of ST that the user lacks
    damage: Damage  # with the user's thrust or swing worked in
    damage_base: str  # "thr", "sw", or nothing
    reach: tuple[int, int]  # least and most yards; 0 is close combat
    ranged: bool
    half_damage_range: float
    max_range: float  # 0 for a melee attack
    rof: int
    pellets: int
    choice: Choice  # how a form offers it
    special: bool = False  # combat/special resolves it

    @property
    def thrown(self) -> bool:
        return self.entry.shots[:1] in ("T", "t") or self.family == "thrownweapon"

    @property
    def st_based(self) -> bool:
        """Whether it is melee damage from ST. Sheets often give that as plain dice, so the type may have to tell."""
        return not self.ranged and bool(self.damage_base or self.damage.type in ("cr", "cut", *IMPALING_OR_PIERCING))


class HeldWeapon(NamedTuple):
    """One weapon, shield or part of the body, with all its modes. The status says whether it is in hand now."""

    name: str
    label: str  # its name inside a sentence
    modes: tuple[Mode, ...]
    main_mode: Mode  # the one whose skill parries, blocks and feints
    melee: bool
    natural: bool
    hands: int
    close_combat: bool
    unready_after_attack: bool
    parry: Parry
    blocks: bool
    db: int
    capacity: int  # 0 if it never runs out
    reload_turns: int
    reloads_singly: bool
    choice: Choice  # how a form offers it


def weapons_of(derived: "DerivedStats") -> dict[str, HeldWeapon]:
    """By name. A sheet with no natural weapon gets a punch, a kick and a bite."""
    entries: dict[str, list[Weapon]] = {}
    aimed = [entry for entry in derived.sheet.weapons if not entry.aura]
    for entry in aimed:
        entries.setdefault(fold(entry.name), []).append(entry)
    if not any(entry.natural and not (entry.area or entry.malediction) for entry in aimed):
        for entry in _unarmed_attacks(derived):
            entries.setdefault(fold(entry.name), [entry])
    weapons = [_weapon(derived, group) for group in entries.values()]
    if not any(weapon.melee for weapon in weapons) and fold(HANDS) not in entries:
        weapons.append(_weapon(derived, _unarmed_attacks(derived)[:1]))
    return {weapon.name: weapon for weapon in weapons}


def auras_of(derived: "DerivedStats") -> list[HeldWeapon]:
    return [_weapon(derived, [entry]) for entry in derived.sheet.weapons if entry.aura]


def weapon_from(derived: "DerivedStats", entry: Weapon) -> HeldWeapon:
    """For one that is not on the sheet."""
    return _weapon(derived, [entry])


def _unarmed_attacks(derived: "DerivedStats") -> list[Weapon]:
    """Punch, kick and bite, each with the best of the skills that it can use (B369-370)."""

    def entry(name: str, adds: int, reach: str, *usable: str) -> Weapon:
        skill, level = derived.best(*usable)
        bonus = _unarmed_bonus_per_die(skill, level - derived.sheet.dx) * derived.st_damage("thr")[0]
        damage = Damage(base="thr", adds=adds + bonus, type="cr")
        parry = Parry(possible=name == HANDS)
        return Weapon(name=name, skill=skill, damage=(damage,), reach=reach, parry=parry, natural=True)

    return [
        entry(HANDS, -1, "C", "Karate", "Boxing", "Brawling"),
        entry("Kick", 0, "C,1", "Karate", "Brawling"),
        entry("Bite", -1, "C", "Brawling"),
    ]


def _unarmed_bonus_per_die(skill: str, above_dx: int) -> int:
    if skill == "Karate":
        return 2 if above_dx >= 1 else 1
    if skill == "Boxing":
        return max(0, min(above_dx, 2))
    return 1 if skill == "Brawling" and above_dx >= 2 else 0


def _weapon(derived: "DerivedStats", entries: list[Weapon]) -> HeldWeapon:
    modes: list[Mode] = []
    for entry in entries:
        for damage in entry.damage or (Damage(),):
            modes.append(_mode(derived, entry, damage, [mode.name for mode in modes]))
    melee = [mode for mode in modes if not mode.ranged]
    parrying = [mode for mode in melee if mode.entry.parry is None or mode.entry.parry.possible]
    main_mode = (parrying or melee or modes)[0]
    first, natural = entries[0], main_mode.entry.natural
    db = max(entry.db for entry in entries)
    blocks = db > 0 or main_mode.family in skills.SHIELDS
    unwieldy = first.st.endswith(("‡", "++"))
    two_handed = unwieldy or first.st.endswith(("†", "+")) or main_mode.family in ("bow", "crossbow")
    capacity, reload_turns, reloads_singly = _ammunition(entries)
    return HeldWeapon(
        name=first.name,
        label=first.name.lower() if first.name.istitle() else first.name,
        modes=tuple(modes),
        main_mode=main_mode,
        melee=bool(melee),
        natural=natural,
        hands=0 if natural else 2 if two_handed else 1,
        close_combat=natural or any(mode.reach[0] == 0 for mode in melee),
        unready_after_attack=unwieldy and derived.sheet.st < 1.5 * _minimum_st(first),
        parry=_parry(first.name, main_mode, blocks) if melee else Parry(possible=False),
        blocks=blocks,
        db=db,
        capacity=capacity,
        reload_turns=reload_turns,
        reloads_singly=reloads_singly,
        choice=Choice(first.name, modes[0].choice.help),
    )


def _parry(name: str, mode: Mode, blocks: bool) -> Parry:
    """Unless the sheet says otherwise, weapons and hands parry, and shields and other parts of the body do not."""
    weapon_or_hand = not mode.entry.natural or any(hand in fold(name) for hand in _HAND_NAMES)
    parry = mode.entry.parry or Parry(possible=weapon_or_hand and not blocks)
    if mode.family in skills.FENCING and parry.possible:
        return Parry(parry.number, fencing=True, unbalanced=parry.unbalanced)
    return parry


def _ammunition(entries: list[Weapon]) -> tuple[int, int, bool]:
    """From Shots such as 7+1(3i): the capacity, the turns to reload, and whether those are for each round."""
    for entry in entries:
        if found := re.fullmatch(r"(\d+)\+?(\d*)(?:\((\d+)(i?)\))?", entry.shots):
            magazine, chambered, turns, singly = found.groups()
            return int(magazine) + int(chambered or 0), max(1, int(turns or 1)), bool(singly)
    return 0, 1, False


def _mode(derived: "DerivedStats", entry: Weapon, written: Damage, taken_names: list[str]) -> Mode:
    sheet, minimum_st, usage = derived.sheet, _minimum_st(entry), entry.usage.lower()
    skill = entry.skill or ("DX" if entry.natural else "Shield" if entry.db else entry.name)
    level = derived.skill(skill) if entry.level is None else entry.level
    # A weapon takes no more ST than three times its minimum.
    capped_st = 3 * minimum_st if minimum_st and sheet.st > 3 * minimum_st else None
    dice, adds = derived.st_damage(written.base, capped_st) if written.base else (0, 0)
    damage = changed(written, base="", dice=dice + written.dice, adds=adds + written.adds)
    ranges = [_yards(text, capped_st or sheet.st) for text in entry.range.split("/") if text]
    if not (ranges or entry.reach) and family(skill) in skills.MISSILES:
        ranges = [math.inf]
    if not ranges and (entry.malediction or entry.area not in ("", "jet")):
        ranges = [max(1, _reach(entry)[1]) if entry.area.startswith("cone") else math.inf]
    rof = [max(1, int(digits)) for digits in re.findall(r"\d+", entry.rof)] or [1]
    name = _mode_name(entry, written, taken_names)
    return Mode(
        name=name,
        entry=entry,
        skill=skill,
        family=family(skill),
        level=sheet.dx - skills.default_penalty(skill) if level is None else level,
        known=level is not None or needs_no_skill(entry) or family(skill) in skills.UNARMED,
        st_shortfall=max(0, minimum_st - sheet.st) if entry.level is None else 0,
        damage=damage,
        damage_base=written.base or ("thr" if "thrust" in usage else "sw" if usage[:2] == "sw" else ""),
        reach=_reach(entry),
        ranged=bool(ranges),
        half_damage_range=ranges[0] if len(ranges) > 1 else 0,
        max_range=max(ranges[-1], 1) if ranges else 0,
        rof=rof[0],
        pellets=rof[-1] if len(rof) > 1 else 1,
        choice=Choice(name, str(damage) if damage.type or damage.note else entry.affliction),
        special=is_special(entry, damage),
    )


def _mode_name(entry: Weapon, damage: Damage, taken: list[str]) -> str:
    usage, base = entry.usage.lower(), {"sw": "swing", "thr": "thrust"}.get(damage.base, "")
    thrown = "thrown" if entry.shots[:1].upper() == "T" else ""
    names = (usage, thrown, base, damage.type, f"{usage or base} {damage.type}".strip())
    return next((name for name in names if name and name not in taken), f"mode {len(taken) + 1}")


def _reach(entry: Weapon) -> tuple[int, int]:
    if yards := [int(digits) for digits in re.findall(r"\d+", entry.reach.upper().replace("C", "0"))]:
        return min(yards), max(yards)
    return (0, 0) if entry.natural else (1, 1)


def _minimum_st(entry: Weapon) -> int:
    return int("".join(filter(str.isdecimal, entry.st)) or 0)


def _yards(text: str, st: int) -> float:
    return float(text.lstrip("xX").replace(",", "")) * (st if text[0] in "xX" else 1)
