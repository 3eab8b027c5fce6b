"""The subcommands of `tierce`."""
