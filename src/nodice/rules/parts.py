"""The parts of the rules that every table has, beside its system of checks."""

from nodice.rules.initiative.part import Initiative
from nodice.rules.part import Part
from nodice.rules.rolls.part import Rolling
from nodice.rules.roster.part import Rostering

PARTS: tuple[Part, ...] = (Initiative(), Rolling(), Rostering())
