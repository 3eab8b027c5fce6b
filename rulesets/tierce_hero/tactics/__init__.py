"""Playing a fighter automatically, and advising a player."""
