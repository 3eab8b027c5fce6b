"""Feints, Beats and Ruses."""
