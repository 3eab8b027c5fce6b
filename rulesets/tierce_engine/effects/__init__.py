"""What lasts, ticks and ends; and the steps that every attack is made of."""
