"""What a fight is made of: its state, modifiers, log lines, dice, and the steps that a resolver yields."""
