"""Hero Designer characters and pasted stat blocks, as the keys of a `[[fighter]]` table."""
