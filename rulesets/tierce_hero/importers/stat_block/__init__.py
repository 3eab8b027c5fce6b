"""Stat blocks, as books and forums print them."""
