"""Damage, injury and what follows from them."""
