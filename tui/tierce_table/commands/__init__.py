"""The commands that are no ruleset's: their registry, and what the table does for each."""
