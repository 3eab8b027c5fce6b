"""Time: the Speed Chart, Segments and Phases, Holding and Aborting."""
