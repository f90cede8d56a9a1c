"""A table's characters and saved encounters."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import MaxLen

from nodice.character import Character
from nodice.limits import MAX_CHARACTERS, MAX_COMBATANTS, MAX_ENCOUNTERS, Id, Name
from nodice.rules.initiative.state import Profile


@dataclass(frozen=True, slots=True)
class Sheet:
    """A character on the roster, and the player who has been given it."""

    id: Id
    character: Character
    seat: Id | None = None


@dataclass(frozen=True, slots=True)
class Encounter:
    name: Name
    foes: Annotated[tuple[Profile, ...], MaxLen(MAX_COMBATANTS)]


@dataclass(frozen=True, slots=True)
class Roster:
    sheets: Annotated[tuple[Sheet, ...], MaxLen(MAX_CHARACTERS)] = ()
    encounters: Annotated[tuple[Encounter, ...], MaxLen(MAX_ENCOUNTERS)] = ()

    def sheet_of(self, seat: str) -> Sheet | None:
        return next((sheet for sheet in self.sheets if sheet.seat == seat), None)
