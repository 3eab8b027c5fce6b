"""Attacks that are more than a blow or a shot: areas, explosions, follow-ups, afflictions, auras and fright."""
