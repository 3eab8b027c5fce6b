"""The importer of pasted stat blocks."""
