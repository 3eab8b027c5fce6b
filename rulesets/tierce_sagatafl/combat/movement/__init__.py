"""Steps, Move Actions, and the Tactical Strikes that they invite."""
