"""Whole sessions, played through the real rules."""
