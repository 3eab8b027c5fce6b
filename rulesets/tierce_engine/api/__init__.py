"""What a ruleset works with: its contract, the scene, forms, and how it is loaded."""
