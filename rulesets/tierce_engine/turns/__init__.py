"""Playing: the turn machine, schedules, running a command, and where its dice and answers come from."""
