"""Hard Luck: the smallest game with rules of its own, which nothing in `src` knows of.

A roll is 2d6, and two 6s are a critical success. A creature's Grit comes off each blow, and a
blow that still does 5 or more leaves it `rattled`.
"""
