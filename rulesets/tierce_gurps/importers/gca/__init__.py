"""The importer of GURPS Character Assistant files."""
