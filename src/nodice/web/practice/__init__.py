"""A table to try a system at: every seat's screen on one page, and hints for one round."""
