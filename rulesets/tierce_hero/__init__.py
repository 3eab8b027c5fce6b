"""The HERO System, 6th and 5th editions, with the Feint skill."""

from tierce_hero.ruleset import Hero

RULESET = Hero()

__all__ = ["RULESET"]
