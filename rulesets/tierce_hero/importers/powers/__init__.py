"""Powers, Talents and their modifiers, as sheet keys. Both readers come here with an `Item`."""
