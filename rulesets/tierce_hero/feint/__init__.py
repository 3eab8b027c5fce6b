"""The Feint skill and its options (The Ultimate Skill, p. 360)."""
