"""Running and Flight: moves, the movement that goes with an attack, being pushed, and standing up."""
