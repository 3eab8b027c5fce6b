"""The bordered parts of a fight. They paint their own rows, which is quicker than a widget for each."""
