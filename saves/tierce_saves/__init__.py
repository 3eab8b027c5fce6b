"""Encounter files, saves and exports."""
