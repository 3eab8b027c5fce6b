"""Characters from GURPS Character Sheet. The numbers that it computed are read, and its formulas are not."""

import math
import re

from tierce_engine import Imported, Refusal, fold, plain
from tierce_gurps.character import skills
from tierce_gurps.character.strength import basic_lift, encumbrance_level
from tierce_gurps.importers.draft import Draft
from tierce_gurps.importers.gcs.armour import read_armour
from tierce_gurps.importers.gcs.body import read_body, read_figure
from tierce_gurps.importers.gcs.rows import Row, parse
from tierce_gurps.importers.gcs.spells import read_reserve, read_spells
from tierce_gurps.importers.gcs.traits import read_notes, read_traits
from tierce_gurps.importers.gcs.weapons import WeaponReader
from tierce_gurps.importers.values import decode, number, pounds
from tierce_gurps.importers.weapons import add_weapons

NEWEST = 5
_SCORES = {key: key for key in ("st", "dx", "iq", "ht", "will", "per", "hp", "fp")}
_SCORES |= {"basic_speed": "speed", "basic_move": "move"}
_USUAL = (*_SCORES, "dodge", "fright_check", "vision", "hearing", "taste_smell", "touch", "er")
_MARKS = ("profile", "attributes", "total_points", "rows", "traits", "advantages", "skills", "equipment", "spells")
_TOO_OLD = (
    "is from an old GCS that saved no computed values. Open and save it in the last GCS 4, then in GCS 5; "
    "or paste its stat block."
)


def import_sheet(data: bytes, name: str) -> Imported | None:
    """A `.gcs` file as a fighter, called `name` if it has none. None for a file of any other kind."""
    text = decode(data).lstrip()
    if text.startswith("<"):
        _decline_xml(text)
    if not text.startswith("{") or not re.search(f'"({"|".join(_MARKS)}|version)"', text):
        return None
    sheet = parse(text)
    kind = sheet.text("type")
    if not any(key in sheet for key in _MARKS) and kind not in ("character", "template"):
        return None
    if "version" not in sheet and not any("attr_id" in row for row in sheet.rows("attributes")):
        return None
    _decline(sheet, kind)
    return _Character(sheet, name).read()


def _decline_xml(text: str) -> None:
    if re.search(r"<(character|template)[ >]", text[:2000]) and re.search("<(profile|DX|advantage_list)[>/]", text):
        raise Refusal(_TOO_OLD)


def _decline(sheet: Row, kind: str) -> None:
    if any("calc" in row for row in sheet.rows("attributes")):
        return
    if "rows" in sheet:
        raise Refusal("is a GCS library list, not a character. Import a character sheet (.gcs) instead.")
    if kind == "template" or not any(key in sheet for key in ("profile", "attributes", "DX")):
        raise Refusal("is a GCS template, not a character. Apply it to a character sheet in GCS, and import that.")
    if (sheet.number("version") or 0) < 2:
        raise Refusal(_TOO_OLD)
    raise Refusal("has no computed attributes. Open and save it in GCS 5, or paste its stat block.")


class _Character:
    def __init__(self, sheet: Row, name: str) -> None:
        self.sheet, self.calc, self.draft = sheet, sheet["calc"], Draft()
        self.attributes = {row.text("attr_id").lower(): row for row in sheet.rows("attributes") if "calc" in row}
        self.traits = list(sheet.walk("traits", "advantages"))
        self.items = [row for row, in_use in sheet.equipment() if in_use]
        self.sources = [*self.traits, *self.items, *sheet.walk("skills")]
        self.unit = sheet["settings"].text("default_weight_units") or "lb"
        self.draft.name = next(one for one in (sheet["profile"].text("name"), plain(name), "Fighter") if fold(one[:80]))

    def read(self) -> Imported:
        draft = self.draft
        if (version := self.sheet.number("version") or 0) > NEWEST:
            draft.note(f"The file is version {version:g}, and Tierce knows up to {NEWEST}. Check the numbers.")
        self._scores()
        draft.thrust_and_swing(self.calc.text("thrust"), self.calc.text("swing"))
        burden = self._load()
        read_traits(draft, self.traits)
        weapons = WeaponReader(draft, burden, self.unit)
        self._skills(weapons)
        weapons.read(self.items, self.traits, list(self.sheet.walk("skills")))
        read_spells(draft, self.sheet)
        read_reserve(draft, self.attributes)
        self._dodge(weapons.included["dodge"])
        read_body(draft, self.sheet["settings"])
        read_figure(draft)
        read_armour(draft, self.sheet["settings"], [*self.traits, *self.items])
        add_weapons(draft, weapons.attacks)
        if (gender := fold(self.sheet["profile"].text("gender"))) in ("male", "m", "man", "female", "f", "woman"):
            draft.more["male"] = gender[0] == "m"
        read_notes(draft, self.sheet)
        self._left_out()
        return draft.imported()

    def _value(self, attribute: str, key: str = "value") -> float | None:
        return self.attributes[attribute]["calc"].number(key) if attribute in self.attributes else None

    def _left(self, pool: str) -> float:
        current = self._value(pool, "current")
        return (self._value(pool) or 0) - (self.attributes[pool].number("damage") or 0) if current is None else current

    def _low(self, pool: str) -> bool:
        """Whether GCS has halved Dodge and Move for want of these points."""
        return pool in self.attributes and 3 * self._left(pool) <= (self._value(pool) or 0)

    def _bonus(self, attribute: str) -> float:
        return sum(row.bonus(attribute) for row in self.sources)

    def _scores(self) -> None:
        draft = self.draft
        for attribute, key in _SCORES.items():
            if (value := self._value(attribute)) is not None:
                draft.score(key, value)
            elif key not in ("st", "dx", "iq", "ht", "fp"):
                draft.note("Missing, and worked out from the attributes", attribute.replace("_", " "))
        if "fp" not in draft.scores:
            draft.scores["fp"] = 0
            draft.note("There are no FP, so the fighter never tires.")
        for pool in ("hp", "fp"):
            if (full := draft.scores.get(pool)) and (left := math.floor(self._left(pool))) < full:
                draft.start_with(pool, left)
        draft.complete_scores()
        draft.score("sm", (self.sheet["profile"].number("SM") or 0) + self._bonus("sm"))

    def _dodge(self, shields: float) -> None:
        base = self._value("dodge")
        base = math.floor(self.draft.derived().speed) + 3 if base is None else math.floor(base)
        dodge = base + ((self.calc.number("dodge_bonus") or 0) if self.calc.data else self._bonus("dodge"))
        listed = self.calc.data.get("dodge")
        saved = number(listed[0]) if isinstance(listed, list) and listed else None
        if saved is not None and saved != dodge:
            if self._low("hp") or self._low("fp"):
                self.draft.note(f"GCS lowered Dodge to {saved:g} for low HP or FP. The full Dodge and Move are used.")
            else:
                self.draft.note(
                    f"The file's Dodge is {saved:g}, but its Speed and bonuses give {dodge:g}, which is used."
                )
        self.draft.score("dodge", dodge - shields)

    def _weight(self, item: Row, *keys: str) -> float:
        """With its contents and quantity, which an early file leaves to the reader."""
        if (total := pounds(item["calc"].text(*keys), self.unit)) is not None:
            return total
        text = item["calc"].text(*keys) or item.text("weight", "base_weight")
        own = pounds(text or "0", self.unit)
        if own is None:
            self.draft.note("Left out", f"{item.name}'s weight '{text}'")
        quantity = item.number("quantity") if "quantity" in item else "container" in item.text("type")
        inside = sum(self._weight(child, *keys) for child in item.rows("children"))
        return min(max(((own or 0) + inside) * (quantity or 0), 0), 1e12)

    def _load(self) -> int:
        """Sets the load, and returns the encumbrance that GCS has already taken off some skills."""
        draft, carried, st = self.draft, self.sheet.rows("equipment"), self.draft.scores["st"]
        load = round(sum(self._weight(item, "extended_weight") for item in carried), 2)
        saved = lift = pounds(self.calc.text("basic_lift"), self.unit)
        if lift is None or self._low("fp"):
            lift = basic_lift(max(0, st + int(self.calc.number("lifting_st_bonus") or 0)))
        draft.carry(load, lift)
        for_skills = sum(self._weight(item, "extended_weight_for_skills", "extended_weight") for item in carried)
        return encumbrance_level(round(for_skills, 2), lift if saved is None else saved)

    def _skills(self, weapons: WeaponReader) -> None:
        rows = [row for row in self.sheet.walk("skills") if row.name and not _holds_others(row)]
        for row in sorted(rows, key=lambda row: row.is_a("technique", "q")):
            level, name = row["calc"].number("level"), row.full_name
            if level is None:
                self.draft.note("Left out for want of a level", name)
            elif row.is_a("technique", "q"):
                parent = row["default"].full_name if "@" not in row["default"].name else ""
                parent = parent if row["default"].text("type") in ("skill", "") else ""
                self.draft.skill(self._technique(row, parent), level + weapons.relief(parent))
            else:
                self.draft.skill(name, level + weapons.learn(name, row))

    def _technique(self, row: Row, parent: str) -> str:
        if not re.match(r"feint\b", row.name, re.IGNORECASE):
            return f"{row.name} ({parent})" if parent and "(" not in row.name else row.full_name
        named = skills.feint_parent(row.full_name) or ""
        if parent := parent or (named if "@" not in named else ""):
            return f"Feint ({parent})"
        self.draft.note("Feint names no skill, so it goes with the first melee weapon.")
        return "Feint"

    def _left_out(self) -> None:
        stored = [row for row, in_use in self.sheet.equipment() if not in_use]
        stored += self.sheet.walk("other_equipment")
        if weapons := [row.name for row in stored if row.rows("weapons")]:
            self.draft.note("Left out, as they are not equipped", *weapons)
        other = ["gear other than weapons and armour"] * any(
            not row.rows("weapons") and not any(row.features("dr_bonus")) for row in (*self.items, *stored)
        )
        other += ["the sheet's notes"] * bool(self.sheet.rows("notes"))
        if custom := [name for name in self.attributes if name and name not in _USUAL]:
            other.append(f"custom attributes ({', '.join(custom[:6])}{', …' * (len(custom) > 6)})")
        if other:
            self.draft.note("Left out", *other)


def _holds_others(row: Row) -> bool:
    return "children" in row or row.is_a("skill_container", "S")
