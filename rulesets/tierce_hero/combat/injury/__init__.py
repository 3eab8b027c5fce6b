"""Damage, what it does to a fighter, and getting over it."""
