"""An attack, from its form to its last effect."""
