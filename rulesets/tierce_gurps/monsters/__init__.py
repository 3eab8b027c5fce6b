"""The rules of unusual bodies and traits. A fight loads each of these files only if someone in it has the need."""
