"""Hero Designer characters and pasted stat blocks, as the keys of a `[[fighter]]` table."""

from tierce_hero.importers.block import import_text
from tierce_hero.importers.hdc import import_sheet

__all__ = ["import_sheet", "import_text"]
