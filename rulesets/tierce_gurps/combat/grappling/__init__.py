"""Grabbing a foe, and what follows: takedown, pin and breaking free."""
