"""A shared table: one headless host on a Unix socket, and a client for each seat."""
