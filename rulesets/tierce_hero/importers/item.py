"""Something bought, as Hero Designer records it. A stat block's powers are put into the same form."""

import re
from functools import cached_property
from xml.etree.ElementTree import Element

from tierce_engine import NESTING, plain, plain_dashes, short
from tierce_hero.importers.notes import Notes

CONTAINERS = ("LIST", "MULTIPOWER", "VPP", "ELEMENTAL_CONTROL", "COMPOUNDPOWER")
INVISIBLE = re.compile(r"[\xad\u200b-\u200f\u2060\ufeff]|\x1b\[[\d;]{0,20}m")  # the last is a terminal's colour code

_MOST_INHERITED = 50


class Item:
    """Something bought, or an adder or a modifier of it."""

    def __init__(self, element: Element, notes: Notes, section: str = "", parent: "Item | None" = None) -> None:
        self.element, self.notes, self.section, self.parent = element, notes, section, parent
        self.applied: set[Item] = set()  # the adders and modifiers that a reader has taken
        known = self.text("XMLID").upper()
        self.id = element.tag if known in ("", "GENERIC_OBJECT") or element.tag in CONTAINERS else known
        self.option = (self.text("OPTIONID") or self.text("OPTION")).upper()
        self.name: str = short(self.text("NAME"))
        self.label = self.name or short(self.text("ALIAS")) or short(self.id.replace("_", " ").title())

    def text(self, attribute: str) -> str:
        return plain(INVISIBLE.sub("", self.element.get(attribute, "")[:400]))

    def flag(self, attribute: str, default: bool = False) -> bool:
        return {"y": True, "t": True, "n": False, "f": False}.get(self.text(attribute)[:1].lower(), default)

    def decimal(self, attribute: str) -> float:
        text = plain_dashes(self.text(attribute))
        if re.fullmatch(r"[+-]?(\d{1,9}(\.\d*)?|\.\d+)", text):
            return float(text)
        if text.strip("-"):
            self.notes.add("Not a number, so taken as 0", f"{self.label} {attribute} '{short(text, 20)}'")
        return 0

    def number(self, attribute: str = "LEVELS") -> int:
        value = self.decimal(attribute)
        if value != int(value):
            self.notes.add("Fraction dropped", f"{self.label} {attribute} {value}")
        return int(value)

    @cached_property
    def adders(self) -> list["Item"]:
        """With those under a heading, and without the heading itself."""
        found = []
        for adder in (Item(child, self.notes) for child in self.element.findall("ADDER")):
            found += [adder] * adder.flag("SELECTED", True) + adder.adders
        return found

    @cached_property
    def modifiers(self) -> list["Item"]:
        """Its own, then those that its list or framework passes on."""
        own = [Item(child, self.notes) for child in self.element.findall("MODIFIER")]
        passed = self.parent.modifiers[:_MOST_INHERITED] if self.parent else []
        return own + [one for one in passed if not one.flag("PRIVATE")]

    def adder(self, *ids: str) -> "Item | None":
        return next((one for one in self.adders if one.id in ids), None)

    def modifier(self, *ids: str) -> "Item | None":
        return next((one for one in self.modifiers if one.id in ids), None)

    def take(self, *ids: str, of: "Item | None" = None) -> "Item | None":
        """A modifier or adder that the caller will apply, or with `of` an adder of that modifier."""
        found = of.adder(*ids) if of else self.modifier(*ids) or self.adder(*ids)
        if found:
            self.applied.add(found)
        return found

    def take_all(self, *ids: str) -> list["Item"]:
        found = [one for one in (*self.modifiers, *self.adders) if one.id in ids]
        self.applied.update(found)
        return found

    @cached_property
    def choice(self) -> str:
        """Its option in words, and then by its id, for a pattern that fits either."""
        return plain_dashes(f"{self.text('OPTION_ALIAS')}; {self.option}")

    @cached_property
    def wording(self) -> str:
        """All that a player can type on a modifier."""
        return " ".join(filter(None, map(self.text, ("ALIAS", "OPTION_ALIAS", "INPUT", "COMMENTS"))))

    @cached_property
    def remarks(self) -> str:
        """Its free text, where locations and STR Minimums are kept."""
        parts = [self.text("ALIAS"), plain((self.element.findtext("NOTES") or "")[:400])]
        parts += [self.text("NAME")] + [one.wording for one in self.modifiers]
        if self.parent and self.parent.id == "COMPOUNDPOWER":
            parts += [self.parent.remarks]
        return plain_dashes("; ".join(parts))[:2000]

    @property
    def lineage(self) -> list["Item"]:
        """Itself, then whatever holds it, outwards."""
        found = [self]
        while (outer := found[-1].parent) and len(found) <= NESTING:
            found.append(outer)
        return found

    @property
    def compound(self) -> "Item | None":
        return self.parent if self.parent and self.parent.id == "COMPOUNDPOWER" else None

    @property
    def title(self) -> str:
        """What a player calls it: a part of a compound power goes by the whole one's name."""
        return self.name or (self.compound.name if self.compound else "") or self.label

    @property
    def carried(self) -> bool:
        outer = self.compound or self
        return all(one.flag("CARRIED", True) for one in outer.lineage if one.section == "EQUIPMENT")

    @property
    def framework(self) -> "Item | None":
        """The Multipower or Power Pool of which it is a slot. An Elemental Control limits nothing, and is none."""
        return next((one for one in self.lineage[1:] if one.id in ("MULTIPOWER", "VPP")), None)
