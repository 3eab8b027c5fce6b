"""A fighter as either reader gathers it, and the keys that it comes to."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

import attrs

from tierce_engine import MOST_DICE, Imported, changed, fold, keys_of, short
from tierce_hero.character.characteristics import Figures, characteristic_roll
from tierce_hero.character.notation import Damage
from tierce_hero.character.sheet import Levels, Maneuver, Sheet, Weapon
from tierce_hero.character.weapons import UNARMED
from tierce_hero.importers.attack_names import attacks_named, category
from tierce_hero.importers.defences import Protection, resistant_keys
from tierce_hero.importers.notes import Notes
from tierce_hero.rounding import divide

PRIMARIES = ("str", "dex", "con", "int", "ego", "pre")
CHARACTERISTICS = (*PRIMARIES, "ocv", "dcv", "spd", "pd", "ed", "rec", "end", "body", "stun")
Only = Literal["any", "ocv", "dcv"]

_MOST_OF_A_KIND = 100
_ALWAYS_WRITTEN = ("name", "damage", "count", *PRIMARIES, "body")


class Scoped(NamedTuple):
    """Levels or Lightning Reflexes, before the attacks that `text` names are known."""

    amount: int
    text: str
    only: Only = "any"


def starting_values(edition: int, primaries: Mapping[str, int]) -> dict[str, int]:
    """The Characteristics that the 5th edition figures from the others, before any are bought."""
    given: dict[str, Any] = {name: primaries[name] for name in ("str", "dex", "con", "body")}
    figures = zip(Figures._fields, Sheet(**given).figures[edition], strict=True)
    return {name: value for name, value in figures if name not in ("omcv", "dmcv")}


def end_cost(points: int, advantages: float, per_end: int = 10) -> int:
    """The END of a power with so many base points."""
    hundredths = round(100 * (1 + advantages))
    active_points = divide(points * hundredths, 100, half_up=False)
    return max(1, divide(active_points, per_end, half_up=False))


class Draft:
    def __init__(self, name: str, edition: int, notes: Notes) -> None:
        self.name, self.edition, self.notes = name, edition, notes
        self.values: dict[str, Any] = {}  # by sheet key
        self.skills: dict[str, int] = {}
        self.weapons: list[Weapon] = []
        self.held: list[str] = []  # the weapons that are things, and not powers or claws
        self.containers: dict[str, str] = {}  # by weapon: the lists and frameworks that it is in
        self.maneuvers: list[Maneuver] = []
        self.elements: list[str] | None = None  # None when the source does not say
        self.levels: list[Scoped] = []
        self.reflexes: list[Scoped] = []
        self.protections: list[Protection] = []
        self.made_resistant = {"pd": 0, "ed": 0}
        self.hardened_points = 0
        self.perception_bonus = 0
        self._reductions: dict[str, tuple[int, bool]] = {}
        self._spelt: dict[str, str] = {}
        self.options: dict[str, Any] = {"edition": edition}
        if edition == 5:
            notes.add("A 5th edition character, with distances turned into metres")

    def add(self, key: str, amount: int) -> None:
        self.values[key] = self.values.get(key, 0) + amount

    def metres(self, distance: int, unit: str | None = None) -> int:
        """With no unit, a distance is in the edition's own."""
        return distance * 2 if unit == '"' or (not unit and self.edition == 5) else distance

    def add_flight(self, metres: int) -> None:
        """Of several kinds of Flight, the fastest counts."""
        self.values["flight"] = max(metres, self.values.get("flight", 0))

    def overall_levels(self, count: int) -> None:
        self.levels.append(Scoped(count, "all"))
        self.notes.add("Overall Levels count both for Feint and as Combat Skill Levels; use each once a Phase")

    def add_skill(self, name: str, roll: int) -> None:
        name = self._spelt.setdefault(fold(short(name)), short(name))
        self.skills[name] = max(roll, self.skills.get(name, roll))

    def add_weapon(self, weapon: Weapon, *, held: bool, container: str = "") -> str:
        """Returns the name that it goes by, which is empty if it was left out."""
        if len(self.weapons) >= _MOST_OF_A_KIND or not 0 <= weapon.damage.dice <= MOST_DICE:
            self.notes.add(f"Left out, for over {MOST_DICE:,} dice or {_MOST_OF_A_KIND} attacks", weapon.name)
            return ""
        name = self._free(weapon.name, [UNARMED, *(one.name for one in self.weapons)])
        self.weapons.append(changed(weapon, name=name, category=category(name) if held else ""))
        self.containers[name] = container
        self.held += [name] * held
        return name

    def add_maneuver(self, maneuver: Maneuver) -> None:
        if len(self.maneuvers) >= _MOST_OF_A_KIND:
            self.notes.unused("Maneuvers", maneuver.name)
            return
        self.maneuvers.append(changed(maneuver, name=self._free(maneuver.name, [one.name for one in self.maneuvers])))

    def add_shield(self, bonus: int) -> None:
        if "shield" in self.values:
            self.notes.add("Only the best shield counts")
        self.values["shield"] = max(bonus, self.values.get("shield", bonus))

    def add_reduction(self, kind: str, percent: int, *, resistant: bool) -> None:
        self._reductions[kind] = max((percent, resistant), self._reductions.get(kind, (0, False)))

    def automaton(self, *, takes_stun: bool) -> None:
        self.values["cannot_be_stunned" if takes_stun else "takes_no_stun"] = True

    def finished(self) -> Imported:
        values = self.values
        perception = characteristic_roll(values["int"])
        if values.setdefault("per", perception + self.perception_bonus) == perception:
            del values["per"]
        self._defences()
        self._reflexes()
        values |= {"skills": self.skills, "levels": self._levels(), "maneuvers": self.maneuvers}
        self._elements()
        practised = {name for levels in values["levels"] for name in levels.attacks}
        values["weapons"] = sorted(self.weapons, key=lambda one: (one.name not in practised, one.name not in self.held))
        keys = self._table(Sheet, values, "")
        first = {name: keys[name] for name in CHARACTERISTICS}
        name = short(self.name, 90)
        return Imported({"name": name if fold(name) else "Fighter"} | first | keys, self.notes.lines(), self.options)

    @staticmethod
    def _free(name: str, taken: list[str]) -> str:
        name, folded = short(name) if fold(name) else "Attack", set(map(fold, taken))
        return next(
            one for n in range(1, len(taken) + 2) if fold(one := f"{name} {n}" if n > 1 else name) not in folded
        )

    def _named(self, text: str) -> tuple[tuple[str, ...], list[str]]:
        return attacks_named(text, self.weapons, self.maneuvers, self.containers)

    def _defences(self) -> None:
        values = self.values
        values |= resistant_keys(self.protections, self.notes)
        for kind, amount in self.made_resistant.items():
            moved = max(0, min(amount, values[kind]))
            values[kind] -= moved
            values[f"r{kind}"] += moved
        hardened = self.hardened_points + sum(one.pd + one.ed for one in self.protections if one.hardened)
        total = sum(values[key] for key in ("pd", "ed", "rpd", "red")) + 2 * max(values["armour"].values(), default=0)
        values["hardened"] = hardened > 0 and 2 * hardened >= total
        if 0 < hardened < total:
            taken = "all of it" if values["hardened"] else "none"
            self.notes.add(f"Only part of the defence is Hardened; {taken} is taken to be (see the key hardened)")
        values |= {f"{kind}_reduction": percent for kind, (percent, _) in self._reductions.items()}
        resistant = {resistant for _, resistant in self._reductions.values()}
        values["resistant_reduction"] = False not in resistant
        if len(resistant) > 1:
            self.notes.add("Only one Damage Reduction is Resistant; neither is taken to be")

    def _reflexes(self) -> None:
        general = sum(one.amount for one in self.reflexes if one.text == "all")
        self.values["lightning_reflexes"] = general
        for one in sorted((one for one in self.reflexes if one.text != "all"), reverse=True):
            names = () if self.values["lightning_reflexes"] else self._named(one.text)[0]
            if names:
                self.values |= {"lightning_reflexes": one.amount, "lightning_only": () if "all" in names else names}
            else:
                self.notes.add("Limited Lightning Reflexes left off", f"{one.amount:+} ({one.text})")

    def _levels(self) -> list[Levels]:
        counts: dict[tuple[tuple[str, ...], Only], int] = {}
        for n, (amount, text, only) in enumerate(self.levels):
            names, unknown = self._named(text) if n < _MOST_OF_A_KIND else ((), [])
            if not names:
                self.notes.add("Levels that name no attack here, to assign with the key levels", f"{amount:+} {text}")
                continue
            for phrase in unknown:
                self.notes.add("Levels also name attacks that are not here", phrase)
            counts[names, only] = counts.get((names, only), 0) + amount
        return [Levels(count=count, attacks=names, only=only) for (names, only), count in counts.items() if count]

    def _elements(self) -> None:
        arms = [one.name for one in self.weapons if one.name in self.held and not one.ranged]
        if not (self.maneuvers and arms):
            return
        names = self._named(", ".join(self.elements or ()))[0]
        if self.elements is None or (self.elements and not names):
            self.notes.add("Martial maneuvers are taken to work with every weapon (see the key weapon_elements)")
            return
        barred = [name for name in arms if name not in names]
        if barred and not {"all", "hth"} & set(names):
            self.values["weapon_elements"] = [one.name for one in self.weapons if one.name not in barred]
            for name in barred:
                self.notes.add("No Weapon Element, so no martial maneuvers with", name)

    def _table(self, kind: type, values: Mapping[str, Any], owner: str) -> dict[str, Any]:
        """Plain data in the record's own order and within its ranges, without what goes without saying."""
        table = {}
        for field in attrs.fields(kind):
            value = values.get(field.name)
            if value is None or (field.name not in _ALWAYS_WRITTEN and value in (field.default, {})):
                continue
            nearest = keys_of(kind)[field.name].nearest
            if (data := self._data(value, nearest, f"{owner} {field.name}")) != [] or field.default:
                table[field.name] = data
        return table

    def _data(self, value: Any, nearest: Callable[[float], float], label: str) -> Any:
        if isinstance(value, bool | str | Damage):
            return str(value) if isinstance(value, Damage) else value
        if isinstance(value, int | float):
            held = nearest(value)
            if held != value:
                self.notes.add("Out of range", f"{label} {value} (now {held})")
            return held
        if isinstance(value, Mapping):
            return {name: self._data(item, nearest, name) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return [self._data(item, nearest, label) for item in value]
        return self._table(type(value), attrs.asdict(value, recurse=False), getattr(value, "name", label))
