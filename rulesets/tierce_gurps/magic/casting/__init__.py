"""The cast action, from its preview to its last roll (B235-238)."""
