"""Where two fighters stand to each other: reach, arcs, range and the line of fire."""
