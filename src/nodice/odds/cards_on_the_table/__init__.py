"""What Cards on the Table does to a game."""
