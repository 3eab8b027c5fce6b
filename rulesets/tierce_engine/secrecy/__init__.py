"""All that decides who may know what."""
