"""Sagatafl melee: Action Points, d12 pools, and Feint Points with all that they buy."""

from tierce_sagatafl.ruleset import Sagatafl

RULESET = Sagatafl()

__all__ = ["RULESET"]
