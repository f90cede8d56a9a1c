"""Cards on the Table: D&D 5e in which players choose their d20 from face-up cards."""
