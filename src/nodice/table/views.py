"""What each seat is shown of a table."""

from dataclasses import dataclass
from typing import Any

from nodice.cards.french import Suit
from nodice.character import Character
from nodice.messages import language
from nodice.rules.base import GM, SPECTATOR, Actor, Offer, extended
from nodice.rules.board import GameName
from nodice.rules.creatures import view as creatures
from nodice.rules.initiative import view as initiative
from nodice.rules.rolls import view as rolls
from nodice.rules.roster import view as roster
from nodice.table import campaign_view as campaign
from nodice.table.actions import offers_to
from nodice.table.state import Seat, TableState, Tool


@dataclass(frozen=True, slots=True)
class TableView:
    """`checks` is the view of the system in play, and `character` the seat's own."""

    version: int
    name: str
    summary: str
    seeded: bool
    live_odds: bool
    game: GameName
    uses: tuple[Tool, ...]
    campaign: campaign.View
    seat: str
    seats: tuple[Seat, ...]
    free_suits: tuple[Suit, ...]
    offers: tuple[Offer, ...]
    checks: Any
    initiative: initiative.View
    creatures: creatures.View
    rolls: rolls.View
    character: Character | None


@dataclass(frozen=True, slots=True)
class GmView(TableView):
    offers_as: dict[str, tuple[Offer, ...]]
    roster: tuple[roster.RosterEntry, ...]
    encounters: tuple[str, ...]


class Views:
    """The views of one state. What seats have in common is worked out once."""

    def __init__(self, state: TableState) -> None:
        self._state = state
        self._system = state.system
        self._free_suits = self._system.free_suits(state.players) if self._system else ()
        self._gm = state.actor()
        self._party = creatures.party(state.board, self._gm)
        self._summaries: dict[str, str] = {}
        self._offers: dict[str, tuple[Offer, ...]] = {}
        self._fights: dict[str, initiative.View] = {}

    def of(self, seat: str) -> TableView:
        state = self._state
        sheet = state.roster.sheet_of(seat)
        shown = TableView(
            version=state.version,
            name=state.name,
            summary=self._summary(),
            seeded=state.seeded,
            live_odds=state.campaign.live_odds,
            game=state.board.game,
            uses=state.uses(seat),
            campaign=campaign.view(state, seat),
            seat=seat,
            seats=state.seats,
            free_suits=self._free_suits,
            offers=self._offers_to(seat),
            checks=self._system.view(state.board, seat) if self._system else None,
            initiative=self._fight(seat),
            creatures=creatures.view(state.board, self._actor(seat), self._party),
            rolls=rolls.view(state.board, seat),
            character=sheet.character if sheet else None,
        )
        if seat != GM:
            return shown
        return extended(
            shown,
            GmView,
            offers_as={player: self._offers_to(player) for player in state.players},
            roster=roster.view(state.board),
            encounters=tuple([encounter.name for encounter in state.roster.encounters]),
        )

    def _actor(self, seat: str) -> Actor:
        gm = self._gm
        return Actor(seat=seat, players=gm.players, away=gm.away, names=gm.names)

    def _summary(self) -> str:
        code = language().code
        if code not in self._summaries:
            self._summaries[code] = self._state.summary
        return self._summaries[code]

    def _offers_to(self, seat: str) -> tuple[Offer, ...]:
        if seat not in self._offers:
            self._offers[seat] = offers_to(self._state, self._actor(seat))
        return self._offers[seat]

    def _fight(self, seat: str) -> initiative.View:
        board = self._state.board
        if seat != GM and not any(each.profile.hidden for each in board.fight.run_by(seat)):
            seat = SPECTATOR
        if seat not in self._fights:
            self._fights[seat] = initiative.view(board, seat)
        return self._fights[seat]
