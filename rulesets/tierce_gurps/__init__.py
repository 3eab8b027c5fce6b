"""GURPS Fourth Edition combat for Tierce, with the feints of Martial Arts. It is unofficial."""

from tierce_gurps.rules import Gurps

RULESET = Gurps()

__all__ = ["RULESET"]
