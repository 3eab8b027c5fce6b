"""Where fighters are: distances, or a hex map with its terrain, sight, paths and shapes."""
