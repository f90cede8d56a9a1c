"""The pages of each system of checks."""
