"""The rules of combat: Combat Values, maneuvers, movement, attacks, defences and injury."""
