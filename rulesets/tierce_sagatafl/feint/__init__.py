"""Feints, the Feint Points that they earn, and the effects that those Collect."""
