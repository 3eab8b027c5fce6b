"""A GCS file's JSON, in which any value may be missing or of the wrong kind."""

import json
import re
from collections.abc import Iterator
from typing import Any

from tierce_engine import NESTING, Refusal, plain
from tierce_gurps.importers.values import number

_TOO_DEEP = f"is nested past the limit of {NESTING} levels"


def parse(text: str) -> "Row":
    try:
        # Read as floats, whole numbers of any length are harmless.
        whole = json.loads(text.rstrip("\x1a\x00"), parse_int=float, strict=False)
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise Refusal(
            f"is damaged or cut short at line {error.lineno}, column {error.colno} ({error.msg.removesuffix(' at')}). "
            "Save it again from GCS."
        ) from None
    level = [whole]
    for _ in range(NESTING):
        inside = (item for one in level for item in (one.values() if isinstance(one, dict) else one))
        level = [item for item in inside if isinstance(item, dict | list)]
    if level:
        raise Refusal(_TOO_DEEP)
    return Row(whole)


class Row:
    """One JSON object. `owner` is the row whose replacements fill its @placeholders@."""

    def __init__(self, data: Any, owner: "Row | None" = None) -> None:
        self.data: dict[str, Any] = data if isinstance(data, dict) else {}
        self.owner = owner

    def __contains__(self, key: str) -> bool:
        return self.data.get(key) is not None

    def __getitem__(self, key: str) -> "Row":
        return Row(self.data.get(key), self)

    def rows(self, *keys: str) -> list["Row"]:
        lists = (self.data.get(key) for key in keys)
        return [
            Row(item, self) for items in lists if isinstance(items, list) for item in items if isinstance(item, dict)
        ]

    def number(self, key: str) -> float | None:
        return number(self.data.get(key))

    def flag(self, key: str) -> bool:
        value = self.data.get(key)
        return value in (True, 1) or (isinstance(value, str) and value.strip().lower() in ("true", "yes", "1"))

    def text(self, *keys: str) -> str:
        """The first of these that has any text."""
        for key in keys:
            value = self.data.get(key)
            value = value.get("qualifier") if isinstance(value, dict) else value
            value = f"{value:.12g}" if isinstance(value, float) else value
            if isinstance(value, str) and (text := plain(re.sub("@([^@]+)@", self._replacement, value[:500])[:500])):
                return text
        return ""

    def _replacement(self, found: re.Match[str]) -> str:
        row: Row | None = self
        while row is not None:
            if isinstance(text := row["replacements"].data.get(found[1]), str):
                return text[:100]
            row = row.owner
        return found[0]

    @property
    def name(self) -> str:
        return self.text("name", "description")

    @property
    def full_name(self) -> str:
        specialty = self.text("specialization")
        return f"{self.name} ({specialty})" if self.name and specialty else self.name

    @property
    def remarks(self) -> str:
        return self.text("local_notes", "notes")

    @property
    def level(self) -> float | None:
        levels = (self["calc"].number("current_level"), self.number("levels"), self.number("level"))
        return next((level for level in levels if level is not None), None)

    def is_a(self, old_type: str, letter: str) -> bool:
        """An old id's first letter means nothing, so `type` comes first."""
        return self.text("type") == old_type if "type" in self else self.text("id")[:1] == letter

    def walk(self, *keys: str) -> Iterator["Row"]:
        """These lists' rows and their children, but for the disabled."""
        for row in self.rows(*keys):
            if not row.flag("disabled"):
                yield row
                yield from row.walk("children")

    def equipment(self, key: str = "equipment", active: bool = True) -> Iterator[tuple["Row", bool]]:
        """Each item carried, and whether it is in use."""
        for row in self.rows(key):
            # Only an old container has no quantity; elsewhere, that means none.
            some = (row.number("quantity") or 0) > 0 or ("quantity" not in row and "container" in row.text("type"))
            in_use = active and some and row.flag("equipped")
            yield row, in_use
            yield from row.equipment("children", in_use)

    def features(self, kind: str) -> Iterator[tuple["Row", float]]:
        """The features of this type that are in force, its modifiers' too, each with its whole amount."""
        for source in (self, *self.walk("modifiers")):
            for feature in source.rows("features"):
                switched_off = feature.flag("switchable") and not (
                    self.flag("switched_on") or source.flag("switched_on")
                )
                if feature.text("type") == kind and not switched_off:
                    times = (source.level or self.level or 0) if feature.flag("per_level") else 1
                    yield feature, (feature.number("amount") or 0) * times

    def bonus(self, attribute: str) -> float:
        bonuses = self.features("attribute_bonus")
        return sum(amount for feature, amount in bonuses if feature.text("attribute").lower() == attribute)
