"""Savage Worlds, whose wounds are kept as conditions or on the plain counter."""

from nodice.rules.games.game import Game
from nodice.rules.games.savage_worlds.dice_rules import SavageWorldsDice


class SavageWorlds(Game):
    name = "savage-worlds"
    title = "Savage Worlds"
    dice = SavageWorldsDice()
