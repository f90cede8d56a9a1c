"""The systems of checks. Each is a folder here, and one line in `registry.py`."""
