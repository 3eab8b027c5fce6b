"""How far a fighter can move, the Move maneuver, and routes and evading on a map."""
