"""The pages of suit checks."""
