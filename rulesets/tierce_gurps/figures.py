"""The numbers that follow from a sheet, worked out once."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

from tierce_engine import Choice, fold
from tierce_gurps import skills
from tierce_gurps.notation import Armour, Damage, Parry
from tierce_gurps.sheet import Sheet, Weapon
from tierce_gurps.skills import family, skill_key
from tierce_gurps.tables import POINTED, basic_lift, encumbrance_level, strength_damage

HANDS = "Punch"
"""The natural weapon that stands for the bare hands."""

_HAND_NAMES = ("punch", "fist", "claw", "slam", "unarmed", "brawling", "karate", "boxing")


class Mode(NamedTuple):
    """One attack that a weapon can make."""

    name: str
    entry: Weapon
    skill: str
    level: int
    known: bool  # if not, `level` is the untrained default until the game master gives one
    short: int  # points of ST that the user lacks
    damage: Damage  # with the user's thrust or swing worked in
    muscle: str  # "thr", "sw", or nothing
    reach: tuple[int, int]
    half_damage: float
    max_range: float  # 0 for a melee attack
    rof: int
    pellets: int
    family: str
    ranged: bool
    choice: Choice  # how a form offers it

    @property
    def thrown(self) -> bool:
        return self.entry.shots[:1] in ("T", "t") or self.family == "thrownweapon"

    @property
    def muscled(self) -> bool:
        """Whether it is melee damage from ST. Sheets often give that as plain dice, so the type may have to tell."""
        return not self.ranged and bool(self.muscle or self.damage.type in ("cr", "cut", *POINTED))


class Arm(NamedTuple):
    """One weapon, shield or part of the body, with all its modes."""

    name: str
    modes: tuple[Mode, ...]
    guard: Mode  # the mode whose skill parries, blocks and feints
    parry: Parry
    blocks: bool
    db: int
    hands: int
    natural: bool
    slow: bool  # unready after each attack
    close: bool  # usable in close combat
    capacity: int  # 0 if it never runs out
    reload: int
    one_by_one: bool
    melee: bool
    label: str  # its name inside a sentence
    choice: Choice


class Technique(NamedTuple):
    """A Feint technique. Its `level` is at most 4 above its skill, whatever is written."""

    skill: str
    level: int
    written: int

    @property
    def label(self) -> str:
        return f"Feint ({self.skill}){' capped at' * (self.level < self.written)}"

    @property
    def caution(self) -> str:
        capped = self.level < self.written
        return f"Feint ({self.skill}) {self.written} counts as {self.level}, which is the skill + 4." * capped


class Figures:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.traits = skills.trait_levels(sheet.traits)
        self.hp = max(1, sheet.st if sheet.hp is None else sheet.hp)
        self.fp = sheet.ht if sheet.fp is None else sheet.fp
        self.will = sheet.iq if sheet.will is None else sheet.will
        self.per = sheet.iq if sheet.per is None else sheet.per
        self.scores = {"st": sheet.st, "dx": sheet.dx, "iq": sheet.iq, "ht": sheet.ht}
        self.scores |= {"will": self.will, "per": self.per}
        self.speed = (sheet.dx + sheet.ht) / 4 if sheet.speed is None else sheet.speed
        self.move = math.floor(self.speed) if sheet.move is None else sheet.move
        self.reflexes = int(self.has("combatreflexes") or self.has("enhancedtimesense"))
        dodge = math.floor(self.speed) + 3 + self.reflexes + self.level("enhanceddodge")
        self.dodge = dodge if sheet.dodge is None else sheet.dodge
        by_load = encumbrance_level(sheet.load, basic_lift(sheet.st))
        self.encumbrance = by_load if sheet.encumbrance is None else sheet.encumbrance
        self.master = self.has("weaponmaster") or self.has("trainedbyamaster")
        self.fit = 2 if self.has("veryfit") else int(self.has("fit"))
        self.styles = {fold(style) for style in sheet.styles}
        self.familiar = self.styles | skills.familiar_styles(sheet.traits)
        self.skills = {skill_key(name): (name, level) for name, level in sheet.skills.items()}
        self.arms = self._arms()
        self.natural = [arm for arm in self.arms.values() if arm.natural]
        self.techniques = self._techniques()
        self.combat_skills = [
            (name, level) for name, level in sheet.skills.items() if family(name) in skills.MELEE | skills.UNARMED
        ]
        self.unarmed_skills = [(name, level) for name, level in self.combat_skills if family(name) in skills.UNARMED]
        self.bare_parry = self.best("Judo", "Karate", "Boxing", "Brawling", "Sumo Wrestling", "Wrestling")
        self.grappling = self.best("Judo", "Sumo Wrestling", "Wrestling")
        table = sheet.dr if isinstance(sheet.dr, Mapping) else {"all": sheet.dr}
        self._armour = {part: _armour(dr) for name, dr in table.items() for part in covered_by(name)}
        self._armour |= {fold(name): _armour(dr) for name, dr in table.items()}

    def has(self, trait: str) -> bool:
        return trait in self.traits

    def level(self, trait: str) -> int:
        return self.traits.get(trait, 0)

    def skill(self, name: str) -> int | None:
        """A skill's level. 'Shield' finds 'Shield (Buckler)', and 'Guns (Pistol)' finds 'Guns'."""
        if found := self.skills.get(skill_key(name)):
            return found[1]
        if fold(name) in self.scores:
            return self.scores[fold(name)]
        kind = family(name)
        kin = [n for other, n in self.skills.values() if family(other) == kind and ("(" in name) != ("(" in other)]
        return max(kin, default=None)

    def best(self, *names: str) -> tuple[str, int]:
        """The highest of these skills, or DX."""
        known = [(name, level) for name in names if (level := self.skill(name)) is not None]
        return max([*known, ("DX", self.sheet.dx)], key=lambda pair: pair[1])

    def armour(self, part: str) -> Armour:
        found = self._armour.get(part) or (self._armour.get("torso") if part == "vitals" else None)
        return found or (Armour() if part == "eye" else self._armour.get("all", Armour()))

    def muscle(self, kind: str, st: int | None = None) -> tuple[int, int]:
        """The dice and adds of a thrust or a swing, at a lower ST if the weapon cannot take it all."""
        written = self.sheet.thrust if kind == "thr" else self.sheet.swing
        if written and st is None:
            damage = Damage.read(written)
            return damage.dice, damage.adds
        return strength_damage(self.sheet.st if st is None else st)[kind == "sw"]

    def at_first(self) -> tuple[str, ...]:
        """What is in hand when a fight begins."""
        by_fold = {fold(name): name for name, arm in self.arms.items() if not arm.natural}
        if self.sheet.ready:
            return tuple(dict.fromkeys(by_fold[fold(name)] for name in self.sheet.ready if fold(name) in by_fold))
        carried = [self.arms[name] for name in by_fold.values()]
        held = [arm for arm in carried if not arm.blocks][:1]
        if not held or held[0].hands == 1:
            held += [arm for arm in carried if arm.blocks][:1]
        return tuple(arm.name for arm in held)

    def _techniques(self) -> dict[str, Technique]:
        """Each Feint technique, by its skill's key."""
        found = {}
        for name, level in self.sheet.skills.items():
            parent = skills.feint_parent(name)
            if parent is None:
                continue
            guards = [arm.guard for arm in self.arms.values() if arm.melee]
            parent = parent or guards[0].skill
            base = self.skill(parent)
            if base is None:
                base = next((g.level for g in guards if g.known and skill_key(g.skill) == skill_key(parent)), level)
            if level >= base:
                found[skill_key(parent)] = Technique(parent, min(level, base + 4), level)
        return found

    def _arms(self) -> dict[str, Arm]:
        entries: dict[str, list[Weapon]] = {}
        for entry in self.sheet.weapons:
            entries.setdefault(fold(entry.name), []).append(entry)
        if not any(entry.natural for entry in self.sheet.weapons):
            for entry in self._unarmed():
                entries.setdefault(fold(entry.name), [entry])
        arms = [self._arm(group) for group in entries.values()]
        if not any(arm.melee for arm in arms) and fold(HANDS) not in entries:
            arms.append(self._arm([self._unarmed()[0]]))
        return {arm.name: arm for arm in arms}

    def _unarmed(self) -> list[Weapon]:
        def blow(name: str, adds: int, reach: str, *known: str) -> Weapon:
            skill, level = self.best(*known)
            above = level - self.sheet.dx
            bonus = {"Brawling": above >= 2, "Boxing": max(0, min(above, 2)), "Karate": 1 + (above >= 1)}.get(skill, 0)
            damage = Damage("thr", 0, adds + bonus * self.muscle("thr")[0], type="cr")
            parry = Parry(possible=name == HANDS)
            return Weapon(name=name, skill=skill, damage=(damage,), reach=reach, parry=parry, natural=True)

        return [
            blow(HANDS, -1, "C", "Karate", "Boxing", "Brawling"),
            blow("Kick", 0, "C,1", "Karate", "Brawling"),
            blow("Bite", -1, "C", "Brawling"),
        ]

    def _arm(self, entries: list[Weapon]) -> Arm:
        modes: list[Mode] = []
        for entry in entries:
            for damage in entry.damage or (Damage(),):
                modes.append(self._mode(entry, damage, [mode.name for mode in modes]))
        melee = [mode for mode in modes if not mode.ranged]
        parrying = [mode for mode in melee if mode.entry.parry is None or mode.entry.parry.possible]
        guard = (parrying or melee or modes)[0]
        first, name = guard.entry, entries[0].name
        db = max(entry.db for entry in entries)
        blocks = db > 0 or guard.family in skills.SHIELDS
        by_nature = not first.natural or any(word in fold(name) for word in _HAND_NAMES)
        parry = first.parry or Parry(possible=bool(melee) and not blocks and by_nature)
        if guard.family in skills.FENCING and parry.possible:
            parry = Parry(parry.number, True, parry.unbalanced)
        slow = entries[0].st.endswith(("‡", "++"))
        two_hands = slow or entries[0].st.endswith(("†", "+")) or guard.family in ("bow", "crossbow")
        shots = next((s for e in entries if (s := re.fullmatch(r"(\d+)\+?(\d*)(?:\((\d+)(i?)\))?", e.shots))), None)
        return Arm(
            name,
            tuple(modes),
            guard,
            parry if melee else Parry(possible=False),
            blocks,
            db,
            0 if first.natural else 1 + two_hands,
            first.natural,
            slow and self.sheet.st < 1.5 * _least_st(entries[0]),
            first.natural or any(mode.reach[0] == 0 for mode in melee),
            int(shots[1]) + int(shots[2] or 0) if shots else 0,
            max(1, int(shots[3] or 1)) if shots else 1,
            bool(shots and shots[4]),
            bool(melee),
            name.lower() if name.istitle() else name,
            Choice(name, modes[0].choice.help),
        )

    def _mode(self, entry: Weapon, damage: Damage, taken: list[str]) -> Mode:
        sheet, least = self.sheet, _least_st(entry)
        skill = entry.skill or ("DX" if entry.natural else "Shield" if entry.db else entry.name)
        level = self.skill(skill) if entry.level is None else entry.level
        st = 3 * least if least and sheet.st > 3 * least else None
        dice, adds = self.muscle(damage.base, st) if damage.base else (0, 0)
        worked = Damage(
            "", dice + damage.dice, adds + damage.adds, damage.times, damage.divisor, damage.type, damage.note
        )
        usage = entry.usage.lower()
        muscle = damage.base or ("thr" if "thrust" in usage else "sw" if usage[:2] == "sw" else "")
        ranges = [_yards(text, st or sheet.st) for text in entry.range.split("/") if text]
        if not (ranges or entry.reach) and family(skill) in skills.MISSILES:
            ranges = [math.inf]
        reach = [int(word) for word in re.findall(r"\d+", entry.reach.upper().replace("C", "0"))]
        rof = [max(1, int(word)) for word in re.findall(r"\d+", entry.rof)] or [1]
        by_muscle = {"sw": "swing", "thr": "thrust"}.get(damage.base, "")
        thrown = "thrown" if entry.shots[:1].upper() == "T" else ""
        names = (usage, thrown, by_muscle, damage.type, f"{usage or by_muscle} {damage.type}".strip())
        name = next((name for name in names if name and name not in taken), f"mode {len(taken) + 1}")
        return Mode(
            name,
            entry,
            skill,
            sheet.dx - skills.default_penalty(skill) if level is None else level,
            level is not None or family(skill) in skills.UNARMED,
            max(0, least - sheet.st) if entry.level is None else 0,
            worked,
            muscle,
            (min(reach), max(reach)) if reach else (0, 0) if entry.natural else (1, 1),
            ranges[0] if len(ranges) > 1 else 0,
            max(ranges[-1], 1) if ranges else 0,
            rof[0],
            rof[-1] if len(rof) > 1 else 1,
            family(skill),
            bool(ranges),
            Choice(name, str(worked) if worked.type or worked.note else ""),
        )


_PARTS = ("all", "torso", "vitals", "groin", "neck", "face", "skull", "eye", "arm", "hand", "leg", "foot")
_COVERS = {"head": ("skull", "face"), "body": ("torso", "groin"), "limbs": ("arm", "leg"), "feet": ("foot",)}
COVERS = {part: (part,) for part in _PARTS} | _COVERS


def covered_by(name: str) -> tuple[str, ...]:
    """The hit locations that a key of a DR table stands for."""
    return COVERS.get(fold(name)) or COVERS.get(fold(name).removesuffix("s"), ())


def _armour(dr: int | Armour) -> Armour:
    return Armour(dr) if isinstance(dr, int) else dr


def _least_st(entry: Weapon) -> int:
    return int("".join(filter(str.isdecimal, entry.st)) or 0)


def _yards(text: str, st: int) -> float:
    return float(text.lstrip("xX").replace(",", "")) * (st if text[0] in "xX" else 1)
