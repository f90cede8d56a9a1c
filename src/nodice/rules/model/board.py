"""All that is in play at a table, whoever sits at it."""

from dataclasses import field
from typing import Any, Generic, TypeAlias, TypeVar

from nodice.limits import Id
from nodice.rules.base import Action
from nodice.rules.caching import Caching
from nodice.rules.frozen import frozen
from nodice.rules.model.creatures import Creatures, Switches
from nodice.rules.model.fight import Fight
from nodice.rules.model.rolls import Rolls
from nodice.rules.model.roster import Roster

C = TypeVar("C")


@frozen
class Board(Caching, Generic[C]):
    """`checks` is the state of the system of checks, or None at a table that has none."""

    game: Id
    checks: C
    fight: Fight
    creatures: Creatures = field(default_factory=Creatures)
    switches: Switches = Switches()
    rolls: Rolls = Rolls()
    roster: Roster = Roster()


AnyBoard: TypeAlias = Board[Any]


class BoardAction(Action[Board[C]]):
    """An action that reaches more than one part of the board."""

    __slots__ = ()
    works_on = "board"
