"""Fighters from GURPS Character Sheet files and from pasted stat blocks."""
