"""A seat in a browser: a web server beside the host, and one guest screen for each open page."""
