"""Rosters as rows and columns."""
