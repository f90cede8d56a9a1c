"""Naming the cards of a real pack, from a picture of the whole deck."""
