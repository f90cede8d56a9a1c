"""Trying a fight: played many times through the real rules, with cards and with a d20."""
