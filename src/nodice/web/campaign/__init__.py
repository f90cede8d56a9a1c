"""The rules of a table, and its past, on the page."""
