"""What all maneuvers share, and those that do not attack, feint or cover ground."""
