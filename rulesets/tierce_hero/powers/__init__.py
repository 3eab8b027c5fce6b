"""Powers. None of this is loaded in a fight that has none."""
