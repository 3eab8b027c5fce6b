"""Playing a fighter, and advising a player."""
