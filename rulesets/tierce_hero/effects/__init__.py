"""What lasting effects do in HERO: conditions, changed Characteristics, and what follows from them."""
