"""Spells: what they are, casting them, and what they do (B235-242)."""
