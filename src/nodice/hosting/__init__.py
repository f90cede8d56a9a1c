"""The host's computer: its sockets, its tunnel, its browser and console. Nothing knows a table."""
