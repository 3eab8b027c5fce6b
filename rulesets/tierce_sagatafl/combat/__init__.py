"""Dice, Action Points, moving, attacking and defending."""
