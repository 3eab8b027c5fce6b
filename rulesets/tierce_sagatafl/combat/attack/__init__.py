"""Attacks, Strikes and Disarms, from the form to the last roll."""
