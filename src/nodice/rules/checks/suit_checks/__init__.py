"""Suit checks: a whole game without dice, in which each player owns one suit."""
