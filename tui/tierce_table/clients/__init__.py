"""How a front end reaches a table: one interface, in this process or over a socket."""
