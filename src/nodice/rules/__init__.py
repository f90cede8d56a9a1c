"""The games, as pure functions of frozen states."""
