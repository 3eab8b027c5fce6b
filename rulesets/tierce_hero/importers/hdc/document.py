"""The XML of a Hero Designer file, and the things bought in it with their lists and frameworks resolved."""

import codecs
import re
from collections.abc import Iterator
from functools import cached_property
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from tierce_engine import NESTING, Refusal, plain, plain_dashes, short
from tierce_hero.importers.notes import Notes

CONTAINERS = ("LIST", "MULTIPOWER", "VPP", "ELEMENTAL_CONTROL", "COMPOUNDPOWER")

_SAVE_AGAIN = "Open it in Hero Designer and save it again."
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_ROOTS = {"PREFAB": "a prefab", "TEMPLATE": "a template", "RULES": "a set of campaign rules"}
_FORBIDDEN = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#(?:0*(?:[0-8]|1[124-9]|2\d|3[01])|x0*(?:[0-8bcef]|1[\da-f]));", re.I
)
_SURROGATE = re.compile(r"&#(?:xd[89a-f][\da-f]{2}|5[5-7]\d{3});", re.I)
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[\da-fA-F]{1,6});)")
_NOT_PARTS = ("NOTES", "ADDER", "MODIFIER")
_MOST_INHERITED = 50


def _decoded(data: bytes) -> str:
    """By the bytes alone, since the declaration is often wrong."""
    encoding = next((name for bom, name in _BOMS if data.startswith(bom)), "")
    if not encoding and len(data) > 1 and (data[0] == 0) != (data[1] == 0):
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        return data.decode(encoding or "cp1252", errors="replace")


def _parsed(text: str) -> Element:
    builder, parser, depth = TreeBuilder(), expat.ParserCreate("utf-8"), 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > NESTING:
            raise Refusal(f"is nested past the limit of {NESTING} levels, at line {parser.CurrentLineNumber}.")
        builder.start(tag.upper(), {name.upper(): value for name, value in attributes.items()})

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag.upper())

    def doctype(*_: object) -> None:
        raise Refusal(f"has a DOCTYPE, which Hero Designer never writes and Tierce does not read. {_SAVE_AGAIN}")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, doctype
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code) if re.search(r"</CHARACTER\s*>", text, re.I) else "it is cut short"
        raise Refusal(f"is damaged at line {error.lineno}: {cause}. Get a whole copy, or save it again.") from None
    return builder.close()


def read_document(data: bytes) -> Element | None:
    """The `CHARACTER` element, or None if this is no file of Hero Designer's."""
    text = _decoded(data).lstrip("\ufeff")
    if not text.lstrip("\ufeff \t\r\n").startswith("<"):
        return None
    if not re.search(r"<(?:!DOCTYPE\s+)?CHARACTER(?![\w-])", text, re.I):
        if other := re.search(rf"<({'|'.join(_OTHER_ROOTS)})[\s>]", text[:500]):
            raise Refusal(f"is {_OTHER_ROOTS[other[1]]}, not a character. Import a character that uses it.")
        return None
    if declaration := re.match(r"[\s\ufeff]*<\?xml[^>]{0,200}>", text):
        text = "\n" * declaration[0].count("\n") + text[declaration.end() :]
    # Pasted and converted files hold characters that XML forbids.
    text = _SURROGATE.sub("\ufffd", _FORBIDDEN.sub(" ", text))
    root = _parsed(_BARE_AMPERSAND.sub("&amp;", text))
    if root.tag in _OTHER_ROOTS:
        raise Refusal(f"is {_OTHER_ROOTS[root.tag]}, not a character. Import a character that uses it.")
    return root if root.tag == "CHARACTER" else None


class Item:
    """Something bought, or an adder or a modifier of it."""

    def __init__(self, element: Element, notes: Notes, section: str = "", parent: "Item | None" = None) -> None:
        self.element, self.notes, self.section, self.parent = element, notes, section, parent
        self.in_slot = False
        known = self.text("XMLID").upper()
        self.id = element.tag if known in ("", "GENERIC_OBJECT") or element.tag in CONTAINERS else known
        self.option = (self.text("OPTIONID") or self.text("OPTION")).upper()
        self.name: str = short(self.text("NAME"))
        self.label = self.name or short(self.text("ALIAS")) or short(self.id.replace("_", " ").title())

    def text(self, attribute: str) -> str:
        return plain(self.element.get(attribute, "")[:400])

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
        while outer := found[-1].parent:
            found.append(outer)
            if len(found) > NESTING:
                raise Refusal(f"has lists nested past the limit of {NESTING} levels.")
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


def _with_parts(item: Item) -> Iterator[Item]:
    yield item
    if item.id in CONTAINERS:
        for child in item.element:
            if child.tag not in _NOT_PARTS:
                yield from _with_parts(Item(child, item.notes, item.section, item))


def items_of(root: Element, section: str, notes: Notes) -> list[Item]:
    """Everything in a section. An embedded template repeats the sections' names, so only the root's children count."""
    top = [Item(child, notes, section) for child in root.iterfind(f"{section}/*") if child.tag not in _NOT_PARTS]
    containers = {item.text("ID"): item for item in top if item.id in CONTAINERS and item.text("ID")}
    for item in top:
        parent = containers.get(item.text("PARENTID"))
        if parent and item not in parent.lineage:
            item.parent = parent
    items = [part for item in top for part in _with_parts(item)]
    for item in items:
        item.in_slot = any(one.id in ("MULTIPOWER", "VPP") for one in item.lineage[1:])
    return items
