"""Whole screens. Only `tierce.opening` joins the start, fight and replay screens to each other."""
