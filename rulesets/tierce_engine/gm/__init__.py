"""The game master's commands, which every game has."""
