"""A fight on the page."""
