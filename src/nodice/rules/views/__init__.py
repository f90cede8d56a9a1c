"""What each seat is shown of the board, and what it is asked to do."""
