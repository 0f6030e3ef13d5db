"""A fight as one team may see it."""
