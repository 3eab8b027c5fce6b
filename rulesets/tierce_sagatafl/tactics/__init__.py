"""Fighters who play themselves, and advice for those who do not."""
