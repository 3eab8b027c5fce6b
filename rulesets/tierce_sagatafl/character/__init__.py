"""A fighter's sheet and weapons, and the ways to write one."""
