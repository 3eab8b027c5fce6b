"""The importer of GURPS Character Sheet files."""
