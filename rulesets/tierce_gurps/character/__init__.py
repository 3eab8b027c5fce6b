"""A character: the sheet, how it is written, and the numbers that follow from it."""
