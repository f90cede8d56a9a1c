"""The host's computer: its sockets, its tunnel, its browser and console. Nothing knows a table."""

LOOPBACK = "127.0.0.1"
