"""The Textual app. It only gets views and sends commands."""
