"""A game whose rules the table does not know."""

from nodice.messages import _
from nodice.rules.games.game import Game


class Other(Game):
    name = "other"
    title = _("Another game")
    known = False
    numbers = ("hp", "ac")
