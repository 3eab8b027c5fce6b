"""The single rows above and below the panes."""
