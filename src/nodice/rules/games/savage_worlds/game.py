"""Savage Worlds, whose wounds are kept as conditions or on the plain counter."""

from nodice.messages import pgettext
from nodice.rules.games.game import Game
from nodice.rules.games.savage_worlds.rolls import SavageWorldsRolls

_CONDITIONS = {
    "shaken": pgettext("condition", "shaken"),
    "distracted": pgettext("condition", "distracted"),
    "vulnerable": pgettext("condition", "vulnerable"),
    "stunned": pgettext("condition", "stunned"),
    "entangled": pgettext("condition", "entangled"),
    "bound": pgettext("condition", "bound"),
    "prone": pgettext("condition", "prone"),
}


class SavageWorlds(Game):
    name = "savage-worlds"
    title = "Savage Worlds"
    conditions = _CONDITIONS
    rolls = SavageWorldsRolls()
