"""A save: one whole fight as a file that only grows."""
