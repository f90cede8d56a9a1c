"""Bounds on what a table holds, all well above real play, as types that the edges enforce."""

from typing import Annotated

from annotated_types import Interval, Len, Predicate

MAX_SEATS = 40
MAX_COMBATANTS = 200
MAX_GROUP = 50
"""So many of the GM's creatures make one roll together."""
MAX_CHARACTERS = 500
MAX_SHORTCUTS = 200
MAX_TRAITS = 100
MAX_OWN_NUMBERS = 40
MAX_POOLS = 60
MAX_GRANTS = 4
MAX_ENCOUNTERS = 100
MAX_NAME = 120
MAX_NOTE = 500
MAX_HIT_POINTS = 1_000_000
MAX_NUMBER = 100_000_000
"""In an imported table. It leaves each `Tally` room to count on."""

Name = Annotated[str, Len(1, MAX_NAME)]
Label = Annotated[str, Len(0, MAX_NAME)]
Note = Annotated[str, Len(0, MAX_NOTE)]
Id = Annotated[str, Len(1, 40)]

Modifier = Annotated[int, Interval(ge=-999, le=999)]
Score = Annotated[int, Interval(ge=0, le=999)]
Count = Annotated[int, Interval(ge=1, le=9_999)]
Speed = Annotated[float, Interval(ge=0, le=1_000)]
HitPoints = Annotated[int, Interval(ge=-MAX_HIT_POINTS, le=MAX_HIT_POINTS)]
Tally = Annotated[int, Interval(ge=0, le=10 * MAX_NUMBER)]

PRACTICE_PREFIX = "try-"
"""How a practice table's address starts. No other table's id has a hyphen."""

ONE_BY_ONE = Predicate(lambda item: True)
"""For the items of a long list. No other thread can run while pydantic reads, until it calls us."""
