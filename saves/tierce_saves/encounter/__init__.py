"""Encounter files, and the character sheets that they name."""
