"""Rolls that are made with dice."""
