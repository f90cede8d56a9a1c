"""What each seat is shown of a table."""

from dataclasses import dataclass
from typing import Any

from nodice.cards.french import Suit
from nodice.character import Character, Shortcut
from nodice.rules.base import GM, SPECTATOR, Actor, Offer
from nodice.rules.checks.registry import system_of
from nodice.rules.initiative import view as initiative
from nodice.table.actions import offers_to
from nodice.table.state import Seat, Sheet, TableState


@dataclass(frozen=True, slots=True)
class TableView:
    """`checks` is the view of the system in play, and `character` the seat's own."""

    version: int
    name: str
    summary: str
    seeded: bool
    live_odds: bool
    seat: str
    seats: tuple[Seat, ...]
    free_suits: tuple[Suit, ...]
    offers: tuple[Offer, ...]
    checks: Any
    initiative: initiative.View
    character: Character | None


@dataclass(frozen=True, slots=True)
class RosterEntry:
    """Only a character who is in play lists its shortcuts, which keeps a long roster light."""

    id: str
    seat: str | None
    name: str
    count: int
    speed: float | None
    dx: int | None
    ht: int | None
    hp: int | None
    ac: int | None
    initiative: int | None
    notes: tuple[str, ...]
    shortcuts: tuple[Shortcut, ...]


@dataclass(frozen=True, slots=True)
class GmView(TableView):
    offers_as: dict[str, tuple[Offer, ...]]
    roster: tuple[RosterEntry, ...]
    encounters: tuple[str, ...]


class Views:
    """The views of one state. What seats have in common is worked out once."""

    def __init__(self, state: TableState) -> None:
        self._state = state
        self._players = tuple([seat.id for seat in state.seats])
        checks = state.game.checks
        self._system = system_of(checks) if checks else None
        self._heading = (
            state.version,
            state.name,
            state.summary,
            state.seeded,
            state.game.live_odds,
        )
        self._free_suits = self._system.free_suits(state.players) if self._system else ()
        self._offers: dict[str, tuple[Offer, ...]] = {}
        self._fights: dict[str, initiative.View] = {}

    def of(self, seat: str) -> TableView:
        state = self._state
        sheet = state.roster.sheet_of(seat)
        shown = (
            *self._heading,
            seat,
            state.seats,
            self._free_suits,
            self._offers_to(seat),
            self._system.view(state.game.checks, seat) if self._system else None,
            self._fight(seat),
            sheet.character if sheet else None,
        )
        if seat != GM:
            return TableView(*shown)
        fighting = {each.profile.character for each in state.game.fight.order}
        return GmView(
            *shown,
            {player: self._offers_to(player) for player in self._players},
            tuple([_entry(sheet, sheet.id in fighting) for sheet in state.roster.sheets]),
            tuple([encounter.name for encounter in state.roster.encounters]),
        )

    def _offers_to(self, seat: str) -> tuple[Offer, ...]:
        if seat not in self._offers:
            self._offers[seat] = offers_to(self._state, Actor(seat, self._players))
        return self._offers[seat]

    def _fight(self, seat: str) -> initiative.View:
        fight = self._state.game.fight
        if seat != GM and not any(c.profile.hidden and c.run_by(seat) for c in fight.order):
            seat = SPECTATOR
        if seat not in self._fights:
            self._fights[seat] = initiative.view(fight, seat)
        return self._fights[seat]


def _entry(sheet: Sheet, fighting: bool) -> RosterEntry:
    c = sheet.character
    scores = (c.count, c.speed, c.dx, c.ht, c.hp, c.ac, c.initiative)
    shortcuts = c.shortcuts if fighting or sheet.seat else ()
    return RosterEntry(sheet.id, sheet.seat, c.name, *scores, c.notes, shortcuts)
