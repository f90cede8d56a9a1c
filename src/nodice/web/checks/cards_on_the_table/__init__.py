"""The pages of Cards on the Table."""
