"""Sitting down and leaving. No undo reverses these."""

from dataclasses import dataclass, replace
from typing import ClassVar

from nodice.cards.chance import Chance
from nodice.cards.french import Suit
from nodice.errors import Forbidden, Illegal
from nodice.limits import MAX_SEATS, Id, Name
from nodice.rules.base import GM, Actor, Events, Objection, refuse
from nodice.rules.parts import PARTS
from nodice.table.base import TableAction
from nodice.table.events import Joined, Left, Renamed
from nodice.table.state import Seat, TableState

_NOBODY = ("no_players", "Nobody has joined yet.")


def reseat(
    state: TableState, chance: Chance, *, at_once: bool = False
) -> tuple[TableState, Events]:
    """Fit the board to who is seated."""
    board, gm = state.board, state.actor()
    events: Events = ()
    if system := state.system:
        checks, events = system.reseat(board.checks, state.players, chance, at_once=at_once)
        board = replace(board, checks=checks)
    for part in PARTS:
        board, fitted = part.reseat(board, gm, chance)
        events += fitted
    return replace(state, board=board), events


def _full(state: TableState) -> Objection:
    most = state.system.most_players if state.system else MAX_SEATS
    if len(state.seats) >= most:
        return "table_full", f"This table is full: it seats {most} players."
    return None


@dataclass(frozen=True, slots=True)
class Arrival:
    name: Name
    suit: Suit | None = None

    def sit(self, state: TableState, chance: Chance, *, device: bool) -> tuple[TableState, Events]:
        refuse(_full(state))
        free = state.system.free_suits(state.players) if state.system else ()
        if free and self.suit and self.suit not in free:
            raise Illegal("suit_taken", "Someone has that suit already. Choose another.")
        number = state.seats_made + 1
        seat = Seat(f"p{number}", self.name, (self.suit or free[0]) if free else None, device)
        state = replace(state, seats=(*state.seats, seat), seats_made=number)
        state, events = reseat(state, chance)
        return state, (Joined(seat.id, seat.name), *events)


class _SeatAction(TableAction):
    __slots__ = ()
    undoable = False


@dataclass(frozen=True, slots=True)
class AddSeat(Arrival, _SeatAction):
    """A player with no device, for whom the GM acts."""

    type: ClassVar[str] = "add_seat"

    @classmethod
    def objection(cls, state: TableState, actor: Actor) -> Objection:
        return _full(state)

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        return self.sit(state, chance, device=False)


def _unseat(state: TableState, seat: Seat, chance: Chance) -> tuple[TableState, Events]:
    seats = tuple(other for other in state.seats if other is not seat)
    state, events = reseat(replace(state, seats=seats), chance)
    return state, (Left(seat.id, seat.name), *events)


@dataclass(frozen=True, slots=True)
class RemoveSeat(_SeatAction):
    type: ClassVar[str] = "remove_seat"
    seat: Id

    @classmethod
    def objection(cls, state: TableState, actor: Actor) -> Objection:
        return None if state.seats else _NOBODY

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        actor.check_player(self.seat)
        return _unseat(state, state.seat(self.seat), chance)


@dataclass(frozen=True, slots=True)
class Leave(_SeatAction):
    type: ClassVar[str] = "leave"
    by = "player"

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        return _unseat(state, state.seat(actor.seat), chance)


@dataclass(frozen=True, slots=True)
class RenameSeat(_SeatAction):
    """The GM names the `seat`; a player can rename only their own."""

    type: ClassVar[str] = "rename_seat"
    by = "either"
    name: Name
    seat: Id | None = None

    @classmethod
    def objection(cls, state: TableState, actor: Actor) -> Objection:
        return None if state.seats else _NOBODY

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        id = self.seat or actor.seat
        if actor.seat not in (GM, id):
            raise Forbidden("not_yours", "You can rename only your own seat.")
        actor.check_player(id)
        seats = tuple(replace(s, name=self.name) if s.id == id else s for s in state.seats)
        return replace(state, seats=seats), (Renamed(id, state.seat(id).name, self.name),)


@dataclass(frozen=True, slots=True)
class RenameTable(_SeatAction):
    type: ClassVar[str] = "rename_table"
    name: Name

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        return replace(state, name=self.name), (Renamed(None, state.name, self.name),)


ACTIONS = (AddSeat, RemoveSeat, Leave, RenameSeat, RenameTable)
