"""The components of the rules that every table has, beside its system of checks."""

from nodice.rules.combat.component import Combat
from nodice.rules.initiative.component import Initiative
from nodice.rules.model.component import Component
from nodice.rules.rolls.component import Rolling
from nodice.rules.roster.component import Rostering

# When a player leaves, their creature must find its sheet before the roster lets go of it.
COMPONENTS: tuple[Component, ...] = (Initiative(), Combat(), Rolling(), Rostering())
