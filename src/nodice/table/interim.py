"""Changing the game and the initiative of a board."""

from nodice.rules.creatures.changes import with_game
from nodice.rules.initiative.changes import redealt, retuned

__all__ = ["redealt", "retuned", "with_game"]
