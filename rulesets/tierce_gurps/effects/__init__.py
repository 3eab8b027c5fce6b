"""What the engine's effects can do to a fighter: conditions, changed numbers and upkeep."""
