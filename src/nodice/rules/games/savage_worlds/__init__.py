"""Savage Worlds."""
