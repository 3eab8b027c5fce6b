"""The Basic Set's combat rules."""
