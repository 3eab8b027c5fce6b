"""GURPS Fourth Edition combat for Tierce, with the feints of Martial Arts. It is unofficial."""

from tierce_gurps.ruleset import Gurps

RULESET = Gurps()

__all__ = ["RULESET"]
