"""Characters from GURPS Character Assistant 5. The numbers that it computed are read, and its formulas are not."""

import re

from tierce_engine import Imported, Refusal, fold, plain
from tierce_gurps.character.sheet import Sheet
from tierce_gurps.character.strength import basic_lift
from tierce_gurps.importers.draft import Draft
from tierce_gurps.importers.gca.armour import read_armour
from tierce_gurps.importers.gca.document import Node, read_characters
from tierce_gurps.importers.gca.spells import read_spells
from tierce_gurps.importers.gca.traits import read_skills, read_traits
from tierce_gurps.importers.gca.weapons import WeaponReader
from tierce_gurps.importers.values import pounds
from tierce_gurps.importers.weapons import add_weapons

_SCORES = {"st": "ST", "dx": "DX", "iq": "IQ", "ht": "HT", "hp": "Hit Points", "fp": "Fatigue Points", "will": "Will"}
_SCORES |= {"per": "Perception", "speed": "Basic Speed", "move": "Basic Move", "dodge": "Dodge", "sm": "Size Modifier"}
_TRAITS = ("advantages", "perks", "disadvantages", "quirks", "features")


def import_sheet(data: bytes, name: str) -> Imported | None:
    """A `.gca5` file as a fighter, called `name` if it has none. None for a file of any other kind."""
    characters = read_characters(data)
    if characters is None:
        return None
    if not characters or not characters[0].all("traits/attributes/trait/score"):
        raise Refusal("has no character with computed attributes. Open and save it in GCA 5, or paste its stat block.")
    character = _Character(characters[0], name)
    if others := [one.name for one in characters[1:]]:
        character.draft.note("Only the first character was read. Left out", *others)
    return character.read()


class _Character:
    def __init__(self, sheet: Node, name: str) -> None:
        self.sheet, self.draft = sheet, Draft()
        self.draft.name = next(one for one in (sheet.name, plain(name), "Fighter") if fold(one[:80]))
        self.attributes = {fold(one.name): one for one in sheet.all("traits/attributes/trait")}
        self.loadout = self._current("loadout")
        self.traits = self._in_this_form(*_TRAITS)
        self.equipment = self._in_this_form("equipment")
        self.items = [item for item in self._carried() if item.number("count") != 0]

    def read(self) -> Imported:
        draft, skills = self.draft, self._in_this_form("skills")
        self._scores()
        self._thrust_and_swing()
        burden = self._load()
        read_traits(draft, self.traits, self.sheet.text("vitals/race"))
        read_skills(draft, skills)
        read_spells(draft, self._in_this_form("spells"))
        weapons = WeaponReader(draft, burden, self.sheet.flag("settings/applydbtoactivedefenses"))
        weapons.read(self.items, [*skills, *self.attributes.values(), *self.traits])
        wearer = self.loadout if self.loadout and self.loadout.all("body/bodyitem") else self.sheet
        read_armour(draft, wearer, [*self.traits, *self.items])
        add_weapons(draft, weapons.attacks)
        self._left_out()
        return draft.imported()

    def _current(self, kind: str) -> Node | None:
        name = self.sheet.text(f"current{kind}")
        return next((one for one in self.sheet.all(f"{kind}s/{kind}") if one.text("name") == name), None)

    def _in_this_form(self, *lists: str) -> list[Node]:
        """These lists' traits, but for those that belong only to another of the character's transforms."""
        current = self._current("transform")
        inactive = {item.key for item in self.sheet.all("transforms/transform/items/item")}
        inactive -= {"", *(item.key for item in (current.all("items/item") if current else ()))}
        traits = [one for kind in lists for one in self.sheet.all(f"traits/{kind}/trait") if one.name]
        if others := [one.full_name for one in traits if one.key in inactive]:
            self.draft.note("Left out, as they belong to another transform", *others)
        return [one for one in traits if one.key not in inactive]

    def _carried(self) -> list[Node]:
        if self.loadout is None:
            return self.equipment
        keys = {item.key for item in self.loadout.all("items/item")}
        if self.sheet.flag("settings/includeunassigneditemsincurrentloadout"):
            assigned = {item.key for item in self.sheet.all("loadouts/loadout/items/item")}
            keys |= {item.key for item in self.equipment} - assigned
        return [item for item in self.equipment if item.key in keys]

    def _score(self, attribute: str) -> float | None:
        found = self.attributes.get(fold(attribute))
        return found.number("score") if found else None

    def _scores(self) -> None:
        draft = self.draft
        for key, attribute in _SCORES.items():
            if (value := self._score(attribute)) is not None:
                draft.score(key, value)
            elif key not in ("st", "dx", "iq", "ht", "sm"):
                draft.note("Missing, and worked out from the attributes", attribute)
        draft.complete_scores()
        for pool in ("hp", "fp"):
            points = self.attributes.get(fold(_SCORES[pool]), Node(None))
            spent = int(points.number("attackmodes/attackmode/uses_used") or 0)
            if spent > 0 and draft.scores.get(pool):
                draft.start_with(pool, draft.scores[pool] - spent)
        if air_move := self._score("Basic Air Move"):
            draft.more["air_move"] = draft.within(Sheet, "air_move", air_move, "Air Move")
        if (water_move := self._score("Basic Water Move") or 0) > draft.derived().move / 2:
            draft.aside(f"Water Move {water_move:g}")

    def _thrust_and_swing(self) -> None:
        """From the file's own table, at Striking ST."""
        st = self._score("Striking ST") or self.draft.scores["st"]
        for row in self.sheet.all("basicdamages/basicdamage"):
            if row.number("st") == st:
                dice = (f"{row.text(kind + 'base')}d{row.number(kind + 'add') or 0:+g}" for kind in ("th", "sw"))
                self.draft.thrust_and_swing(*dice)

    def _load(self) -> int:
        """An item's weight has its count and its contents in it."""
        keys = {item.key for item in self.items} - {""}
        outermost = [item for item in self.items if item.text("parentkey").lstrip("k") not in keys]
        unit = "kg" if self._score("Metric") else "lb"
        load = sum(
            pounds(f"{item.number('weight') or 0:f}", item.text("ref/charunits").lower() or unit) or 0
            for item in outermost
        )
        lift = pounds(f"{self._score('Basic Lift') or 0:f}", unit) or basic_lift(self.draft.scores["st"])
        return self.draft.carry(round(max(load, 0), 2), lift)

    def _left_out(self) -> None:
        stored = [item for item in self.equipment if item not in self.items]
        if arms := [one.full_name for one in stored if one.text("attackmodes/*/chardamage", "armordata/chardr")]:
            self.draft.note("Left out, as they are not in the current loadout", *arms)
        gear = [one for one in self.items if not one.text("attackmodes/*/chardamage", "armordata/chardr")]
        if gear:
            self.draft.aside(f"Gear: {', '.join(one.full_name for one in gear)}")
            self.draft.note("Gear that is only listed in the fighter's notes", *(one.full_name for one in gear))
        if any(re.search(r"\w", self.sheet.text(key)) for key in ("notes", "description")):
            self.draft.note("Left out", "the sheet's notes")
