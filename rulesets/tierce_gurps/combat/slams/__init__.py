"""Attacks with the whole body: slam, shield rush, flying tackle, shove and trample."""
