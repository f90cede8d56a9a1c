"""The dice that cards do not replace, as people type them. docs/dice.md has the notation."""

from nodice.rules.dice.cup import Cup, Roller
from nodice.rules.dice.damage import RolledDamage, by_type, exploding, roll_damage, twice
from nodice.rules.dice.formula import Formula, Goal
from nodice.rules.dice.reading import bounds, check_reach, is_roll, parse
from nodice.rules.dice.rolling import Die, RolledTerm, equation, roll, total, working

__all__ = [
    "Cup",
    "Die",
    "Formula",
    "Goal",
    "RolledDamage",
    "RolledTerm",
    "Roller",
    "bounds",
    "by_type",
    "check_reach",
    "equation",
    "exploding",
    "is_roll",
    "parse",
    "roll",
    "roll_damage",
    "total",
    "twice",
    "working",
]
