"""A character: the sheet, the ways to write one, common weapons and stock fighters."""
