"""Melee and ranged attacks, from the form to the last consequence."""
