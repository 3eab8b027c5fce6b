"""Using a power: what it costs, what it needs, and switching it on and off."""
