"""All the state of a game, and the ways of finding things in it. No action is here."""
