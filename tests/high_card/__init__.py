"""High card: the smallest system of checks, which nothing in `src` knows of.

A player turns the top card of one shared pack, and succeeds with a card of `needed` or more.
"""
