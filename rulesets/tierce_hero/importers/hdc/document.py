"""The XML of a Hero Designer file, and the things bought in it with their lists and frameworks resolved."""

import codecs
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from tierce_engine import NESTING, Refusal
from tierce_hero.importers.item import CONTAINERS, Item
from tierce_hero.importers.notes import Notes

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
    text = _SURROGATE.sub("\ufffd", _FORBIDDEN.sub(" ", text.replace("\xa0", " ")))
    root = _parsed(_BARE_AMPERSAND.sub("&amp;", text))
    if root.tag in _OTHER_ROOTS:
        raise Refusal(f"is {_OTHER_ROOTS[root.tag]}, not a character. Import a character that uses it.")
    return root if root.tag == "CHARACTER" else None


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
    if any(len(item.lineage) > NESTING for item in items):
        raise Refusal(f"has lists nested past the limit of {NESTING} levels.")
    return items
