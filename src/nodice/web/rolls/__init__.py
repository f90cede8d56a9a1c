"""Dice on the page."""
