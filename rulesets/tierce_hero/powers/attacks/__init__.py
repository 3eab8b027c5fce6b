"""What a power does when it is aimed at someone, and the powers that answer an attack."""
