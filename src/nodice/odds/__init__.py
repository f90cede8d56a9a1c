"""Exact odds and simulation. Nothing is imported here, so that live odds stay light to load."""
