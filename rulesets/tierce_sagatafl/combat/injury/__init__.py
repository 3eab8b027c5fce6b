"""Damage, armour and Wounds."""
