"""Trying a fight: its form and its answer, at a table and on the Odds page."""
