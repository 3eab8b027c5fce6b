"""The command language: from a typed line to an action and its form."""
