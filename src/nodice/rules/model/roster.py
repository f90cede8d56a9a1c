"""A table's characters and saved encounters."""

from functools import cached_property
from typing import Annotated

from annotated_types import MaxLen

from nodice.character import Character, Shortcut
from nodice.limits import (
    MAX_CHARACTERS,
    MAX_COMBATANTS,
    MAX_ENCOUNTERS,
    MAX_SHORTCUTS,
    ONE_BY_ONE,
    Id,
    Name,
)
from nodice.rules.caching import Caching
from nodice.rules.frozen import frozen
from nodice.rules.model.entrant import Entrant


@frozen
class Sheet(Caching):
    """A character on the roster, and the player who has been given it."""

    id: Id
    character: Character
    seat: Id | None = None
    loaded: Annotated[tuple[Name, ...], MaxLen(MAX_SHORTCUTS)] = ()
    """The shortcuts that came with the character, and so were not made by hand."""

    @property
    def by_hand(self) -> tuple[Shortcut, ...]:
        return tuple(each for each in self.character.shortcuts if each.name not in self.loaded)


@frozen
class Encounter:
    name: Name
    foes: Annotated[tuple[Entrant, ...], MaxLen(MAX_COMBATANTS)]


@frozen
class Roster(Caching):
    sheets: Annotated[tuple[Annotated[Sheet, ONE_BY_ONE], ...], MaxLen(MAX_CHARACTERS)] = ()
    encounters: Annotated[tuple[Encounter, ...], MaxLen(MAX_ENCOUNTERS)] = ()

    def sheet_of(self, seat: str) -> Sheet | None:
        return self.by_seat.get(seat)

    @cached_property
    def by_seat(self) -> dict[str, Sheet]:
        return {sheet.seat: sheet for sheet in self.sheets if sheet.seat}

    @cached_property
    def highest_level(self) -> int:
        """Among the players' characters, or 0 if none has one."""
        return max([each.character.level or 0 for each in self.by_seat.values()], default=0)

    @cached_property
    def by_id(self) -> dict[str, Sheet]:
        return {sheet.id: sheet for sheet in self.sheets}
