"""One table: who sits at it, and the game that they are in the middle of."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import MaxLen

from nodice.cards.french import Suit
from nodice.character import Character
from nodice.limits import (
    MAX_CHARACTERS,
    MAX_COMBATANTS,
    MAX_ENCOUNTERS,
    MAX_SEATS,
    Id,
    Label,
    Name,
    Note,
    Tally,
)
from nodice.rules.checks.registry import ChecksState, system_of
from nodice.rules.checks.system import Players
from nodice.rules.initiative.methods import method_of
from nodice.rules.initiative.settings import MethodName
from nodice.rules.initiative.state import Fight, Profile

SEED = "seed "
"""How the secret of a seeded table starts."""


@dataclass(frozen=True, slots=True)
class Seat:
    """A player. One who was added by the GM has no `device` to start with."""

    id: Id
    name: Name
    suit: Suit | None = None
    device: bool = True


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


@dataclass(frozen=True, slots=True)
class LastRoll:
    """The dice that a Fate point of this seat would roll again."""

    seat: Id
    dice: Note
    label: Label
    secret: bool


@dataclass(frozen=True, slots=True)
class Game:
    """With the roster, this is what an undo restores."""

    checks: ChecksState | None
    fight: Fight
    draws: Tally = 0
    last_rolls: tuple[LastRoll, ...] = ()
    live_odds: bool = True


def initiative_by_cards(checks: ChecksState | None, method: MethodName) -> bool:
    """Beside a system that does away with the d20, nobody rolls one for initiative either."""
    return method == "d20" and checks is not None and system_of(checks).replaces_d20


@dataclass(frozen=True, slots=True)
class TableState:
    """`undo_to` is the version before the latest action that has not been undone."""

    name: Name
    secret: str
    seeded: bool
    game: Game
    version: Tally = 1
    seats: Annotated[tuple[Seat, ...], MaxLen(MAX_SEATS)] = ()
    seats_made: Tally = 0
    roster: Roster = Roster()
    undo_to: Tally | None = None

    @property
    def players(self) -> Players:
        return {seat.id: seat.suit for seat in self.seats}

    @property
    def summary(self) -> str:
        method = method_of(self.game.fight).title
        return f"{system_of(self.game.checks).title} · {method}" if self.game.checks else method

    def seat(self, id: str) -> Seat:
        return next(seat for seat in self.seats if seat.id == id)
