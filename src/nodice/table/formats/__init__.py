"""A table as it is stored: today's format, and the way up from each earlier one."""
