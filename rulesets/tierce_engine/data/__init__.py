"""Plain data and text: records, decoding, changes, errors and limits. Nothing here knows of a fight."""
