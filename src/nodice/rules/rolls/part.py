"""The dice, as a table sees them."""

from nodice.rules import dice
from nodice.rules.base import Players, require
from nodice.rules.board import AnyBoard
from nodice.rules.part import Part
from nodice.rules.rolls.actions import RollDice, SpendFate
from nodice.rules.rolls.events import EVENTS


class Rolling(Part):
    actions = (RollDice, SpendFate)
    events = EVENTS

    def audit(self, board: AnyBoard, players: Players) -> None:
        last = board.rolls.last
        require(all(dice.is_roll(roll.dice) for roll in last), "a roll cannot be repeated")
