"""TOML as people write it, and as Tierce does."""
