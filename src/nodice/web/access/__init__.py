"""Links and seats: how people get to a table."""
