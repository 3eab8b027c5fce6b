"""Fighters from GURPS Character Sheet files and from pasted stat blocks."""

from tierce_gurps.importers.gcs import import_sheet
from tierce_gurps.importers.stat_block import import_text

__all__ = ["import_sheet", "import_text"]
