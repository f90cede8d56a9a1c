"""The characters and encounters that a table keeps between fights."""
