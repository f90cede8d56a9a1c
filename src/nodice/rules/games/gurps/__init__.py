"""GURPS."""
