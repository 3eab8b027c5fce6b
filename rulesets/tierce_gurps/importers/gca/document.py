"""A GCA file's XML, in which any element may be missing or hold anything."""

import re
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser
from xml.parsers.expat import ErrorString

from tierce_engine import NESTING, Refusal, plain
from tierce_gurps.importers.values import decode, number

MOST_ELEMENTS = 500_000

_SAVE_AGAIN = "Open it in GCA 5 and save it again."
_CONTROL_CODES = r"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0*1?[0-9A-Fa-f]|0*[12]?[0-9]|3[01]);"


class Node:
    """One element, or the lack of one."""

    def __init__(self, element: Element | None) -> None:
        self.element = Element("") if element is None else element

    def all(self, path: str) -> list["Node"]:
        return [Node(element) for element in self.element.iterfind(path)]

    def text(self, *paths: str) -> str:
        """The first of these that has any text."""
        return next(filter(None, (plain((self.element.findtext(path) or "")[:1500]) for path in paths)), "")

    def number(self, path: str) -> float | None:
        # GCA writes numbers as the computer's region does.
        return number(re.sub(r"^(-?\d+),(\d{1,2})$", r"\1.\2", self.text(path)))

    def flag(self, path: str) -> bool:
        return self.text(path).lower() in ("1", "-1", "yes", "true")

    @property
    def key(self) -> str:
        return self.element.get("idkey", "")

    @property
    def name(self) -> str:
        return self.text("name").lstrip("~_")

    @property
    def full_name(self) -> str:
        extension = self.text("nameext")
        return f"{self.name} ({extension})" if self.name and extension else self.name

    @property
    def modifiers(self) -> list["Node"]:
        return self.all("modifiers/modifier")


class _Builder(TreeBuilder):
    """Drops namespaces, and stops at the limits."""

    depth = count = 0

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        self.depth, self.count = self.depth + 1, self.count + 1
        if self.depth > NESTING:
            raise Refusal(f"is nested past the limit of {NESTING} levels. {_SAVE_AGAIN}")
        if self.count > MOST_ELEMENTS:
            raise Refusal(f"is past the limit of {MOST_ELEMENTS:,} XML elements. Save one character to a file.")
        return super().start(tag.rpartition("}")[2].lower(), attrs)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag.rpartition("}")[2].lower())


def read_characters(data: bytes) -> list[Node] | None:
    """The characters in a file, or None if it is none of GCA's."""
    text = decode(data)
    head = text[:2000].lstrip()
    if re.match(r"(?s)(?=<).*<root [^<>]{0,200}GCA", head):
        raise Refusal("is an export from GURPS Character Assistant. Import the character's own .gca5 file instead.")
    if not re.match(r"(?s)(?=<).*<(?:!DOCTYPE\s+)?gca5\b", head):
        return None
    text = re.sub(_CONTROL_CODES, " ", text.encode(errors="replace").decode())
    # Entities, which can swell a file or read another, need a DOCTYPE.
    if "<!DOCTYPE" in text:
        raise Refusal(f"has a DOCTYPE, which GCA never writes and Tierce does not read. {_SAVE_AGAIN}")
    parser = XMLParser(target=_Builder())
    try:
        # The declared encoding is of no use once the text is decoded.
        parser.feed(re.sub(r"^\s*<\?xml[^>]{0,200}>", lambda found: "\n" * found[0].count("\n"), text))
        return Node(parser.close()).all("character")
    except ParseError as error:
        cause = ErrorString(error.code) if "</gca5>" in text else "it is cut short"
        raise Refusal(f"is damaged at line {error.position[0]}: {cause}. {_SAVE_AGAIN}") from None
