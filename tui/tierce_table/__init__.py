"""The running fight: commands go in, and each seat's own view comes out."""
