"""Playing on the map by keys and mouse. A fight with no map imports none of this."""
