"""The parts of the rules that every table has, beside its system of checks."""

from nodice.rules.creatures.part import CreatureKeeping
from nodice.rules.initiative.part import Initiative
from nodice.rules.part import Part
from nodice.rules.rolls.part import Rolling
from nodice.rules.roster.part import Rostering

# When a player leaves, their creature must find its sheet before the roster lets go of it.
PARTS: tuple[Part, ...] = (Initiative(), CreatureKeeping(), Rolling(), Rostering())
