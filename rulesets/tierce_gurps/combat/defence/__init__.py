"""Active defences: Dodge, Parry and Block."""
