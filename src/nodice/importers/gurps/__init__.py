"""GURPS characters."""
