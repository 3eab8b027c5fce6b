"""What the target of an attack can do about it."""
