"""Mistakes that can be found in a ruleset without playing it. Each is a sentence that says what to change."""
