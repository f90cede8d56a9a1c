"""Characters and monsters of D&D fifth edition."""
