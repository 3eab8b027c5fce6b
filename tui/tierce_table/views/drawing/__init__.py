"""The map in characters, for the screen and for plain lines alike."""
