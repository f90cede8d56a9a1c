"""Sitting down, staying away and leaving. No undo reverses these."""

from collections.abc import Iterable
from typing import Any, ClassVar

from nodice.cards.chance import Chance
from nodice.cards.french import Suit
from nodice.errors import Forbidden, Illegal
from nodice.i18n import in_every_language
from nodice.limits import MAX_SEATS, Id, Name
from nodice.messages import _
from nodice.rules.base import GM, Actor, Events, Objection, Players, refuse
from nodice.rules.checks.registry import SYSTEMS
from nodice.rules.checks.system import System
from nodice.rules.components import COMPONENTS
from nodice.rules.frozen import frozen, replace
from nodice.table.events import AwaySet, Joined, Left, Renamed
from nodice.table.state import Seat, TableAction, TableState
from nodice.text import folded, quoted


def reseat(
    state: TableState, chance: Chance, *, at_once: bool = False
) -> tuple[TableState, Events]:
    """Fit the board, and any system that is set aside, to who is seated."""
    state = _with_suits(state)
    board, gm, players = state.board, state.actor(), state.players
    events: Events = ()
    if system := state.system:
        checks, events = system.reseat(board.checks, players, chance, at_once=at_once)
        if gm.away:
            checks, excused = system.excuse(checks, gm.away, chance)
            events += excused
        board = replace(board, checks=checks)
    for component in COMPONENTS:
        board, fitted = component.reseat(board, gm, chance)
        events += fitted
    board = state.system.follow(board, chance) if state.system else board
    aside = {
        name: SYSTEMS[name].reseat(checks, players, chance, at_once=at_once)[0]
        for name, checks in state.campaign.set_aside.items()
    }
    return replace(state, board=board).with_campaign(set_aside=aside), events


def _with_suits(state: TableState) -> TableState:
    """Those who sat down under another system get a suit once one is needed."""
    for name in state.checks_by_system:
        for seat in state.seats:
            suited: Players = {id: suit for id, suit in state.players.items() if suit}
            if seat.suit is None and (free := SYSTEMS[name].free_suits(suited)):
                state = _with_seat(state, replace(seat, suit=free[0]))
    return state


def _with_seat(state: TableState, seat: Seat) -> TableState:
    return replace(state, seats=tuple(seat if s.id == seat.id else s for s in state.seats))


def _full(state: TableState) -> Objection:
    most = state.system.most_players if state.system else MAX_SEATS
    if len(state.seats) >= most:
        return "table_full", _("This table is full: it seats {most} players.", most=most)
    return None


def check_room(system: System[Any], players: int) -> None:
    if players > system.most_players:
        why = _("{system} seats at most {most}.", system=system.title, most=system.most_players)
        raise Illegal("table_full", why)


def check_name_is_free(name: str, others: Iterable[Seat]) -> None:
    if any(folded(name) == folded(seat.name) for seat in others):
        raise Illegal("name_taken", _("{name} is at this table already.", name=name), "name")


def _check_name_is_not_the_gms(name: str) -> None:
    """Each reader has the log in their own language, and must be able to tell the GM's lines."""
    if folded(name) in map(folded, (*in_every_language("The GM"), *in_every_language("GM"))):
        why = _("{name} is what the GM is called. Choose another name.", name=quoted(name))
        raise Illegal("name_reserved", why, "name")


@frozen
class Arrival:
    name: Name
    suit: Suit | None = None

    def sit(self, state: TableState, chance: Chance, *, device: bool) -> tuple[TableState, Events]:
        refuse(_full(state))
        _check_name_is_not_the_gms(self.name)
        free = state.system.free_suits(state.players) if state.system else ()
        if free and self.suit and self.suit not in free:
            raise Illegal("suit_taken", _("Someone has that suit already. Choose another."), "suit")
        number = state.seats_made + 1
        suit = self.suit if free else None
        seat = Seat(id=f"p{number}", name=self.name, suit=suit, device=device)
        state = replace(state, seats=(*state.seats, seat), seats_made=number)
        state, events = reseat(state, chance)
        return state, (Joined(seat=seat.id, name=seat.name), *events)


class _SeatAction(TableAction):
    __slots__ = ()
    undoable = False


@frozen
class AddSeat(Arrival, _SeatAction):
    """Seats a player who has no device, and for whom the GM acts."""

    type: ClassVar[str] = "add_seat"

    @classmethod
    def objection(cls, state: TableState, actor: Actor) -> Objection:
        return _full(state)

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        return self.sit(state, chance, device=False)


class _OnPlayer(_SeatAction):
    __slots__ = ()

    @classmethod
    def objection(cls, state: TableState, actor: Actor) -> Objection:
        return None if state.seats else ("no_players", _("Nobody has joined yet."))


def _meant(state: TableState, actor: Actor, named: str | None) -> Seat:
    """The GM names a seat. A player can mean only their own."""
    id = named or actor.seat
    if actor.seat not in (GM, id):
        raise Forbidden("not_yours", _("You can change only your own seat."))
    actor.check_player(id)
    return state.seat(id)


def _unseat(state: TableState, seat: Seat, chance: Chance) -> tuple[TableState, Events]:
    seats = tuple(other for other in state.seats if other is not seat)
    state, events = reseat(replace(state, seats=seats), chance)
    return state, (Left(seat=seat.id, name=seat.name), *events)


@frozen
class RemoveSeat(_OnPlayer):
    """Removes a player from the table."""

    type: ClassVar[str] = "remove_seat"
    seat: Id

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        return _unseat(state, _meant(state, actor, self.seat), chance)


@frozen
class Leave(_SeatAction):
    """Gives up the player's own seat."""

    type: ClassVar[str] = "leave"
    by = "player"

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        return _unseat(state, state.seat(actor.seat), chance)


@frozen
class SetAway(_OnPlayer):
    """Marks a player as away, or as back.

    A player marks only themselves. Calls and deals leave out one who is away, but they keep their
    seat, cards and wounds.
    """

    type: ClassVar[str] = "set_away"
    by = "either"
    seat: Id | None = None
    away: bool = True

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        seat = _meant(state, actor, self.seat)
        if seat.away == self.away:  # two devices may both say that they are back
            return state, ()
        state, events = reseat(_with_seat(state, replace(seat, away=self.away)), chance)
        return state, (AwaySet(seat=seat.id, away=self.away), *events)


@frozen
class RenameSeat(_OnPlayer):
    """Renames a player, who can only rename themselves.

    Another player's name is refused, and so is the GM's.
    """

    type: ClassVar[str] = "rename_seat"
    by = "either"
    name: Name
    seat: Id | None = None

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        seat = _meant(state, actor, self.seat)
        if self.name != seat.name:
            _check_name_is_not_the_gms(self.name)
            check_name_is_free(self.name, (other for other in state.seats if other is not seat))
        state, events = reseat(_with_seat(state, replace(seat, name=self.name)), chance)
        return state, (Renamed(seat=seat.id, was=seat.name, name=self.name), *events)


@frozen
class RenameTable(_SeatAction):
    """Gives the table another name."""

    type: ClassVar[str] = "rename_table"
    name: Name

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        return replace(state, name=self.name), (Renamed(seat=None, was=state.name, name=self.name),)


ACTIONS = (AddSeat, RemoveSeat, Leave, SetAway, RenameSeat, RenameTable)
