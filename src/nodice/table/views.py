"""What each seat is shown of a table."""

from collections.abc import Mapping
from typing import Any

from nodice.cards.french import Suit
from nodice.character import Character
from nodice.rules.base import GM, Offer, extended
from nodice.rules.frozen import frozen
from nodice.rules.views import creatures, initiative, previews, rolls, roster
from nodice.rules.views.previews import Preview
from nodice.rules.views.prompts import Prompt
from nodice.rules.views.roster import Foe
from nodice.rules.views.turns import Turn
from nodice.table.actions import offers_to
from nodice.table.campaign import CampaignView
from nodice.table.component_views import ComponentViews
from nodice.table.questions import Questions
from nodice.table.state import Seat, TableState, Tool


@frozen
class TableView:
    """All that one seat may know of a table."""

    version: int
    name: str
    summary: str
    seeded: bool
    live_odds: bool
    game: str
    uses: tuple[Tool, ...]
    campaign: CampaignView
    seat: str
    seats: tuple[Seat, ...]
    free_suits: tuple[Suit, ...]
    offers: tuple[Offer, ...]
    """The actions that the seat may take now. Any other is refused."""
    prompts: tuple[Prompt, ...]
    """What the table is waiting for from this seat, the most pressing first."""
    checks: Any
    """A `CardsOnTheTableView` or a `SuitChecksView`, or null at a table that has no system."""
    initiative: initiative.View
    creatures: creatures.View
    rolls: rolls.View
    character: Character | None
    """The seat's own."""
    by_hand: tuple[str, ...]
    """Those of its shortcuts that a sheet of its next level leaves alone."""
    cleared_at: int
    """The version at which a combatant was last hidden. The pages show no older result."""


@frozen
class GmView(TableView):
    """The table as the GM sees it."""

    offers_as: dict[str, tuple[Offer, ...]]
    """Each player's offers, by seat."""
    roster: tuple[roster.RosterEntry, ...]
    undoes: int | None
    """The version that `undo` would take back."""
    notes: tuple[int, ...]
    """The versions of the journal's notes that still stand."""
    encounters: tuple[str, ...]
    prepared: dict[str, tuple[Foe, ...]]
    """The foes of each encounter."""


class Views:
    """The views of one state. What seats have in common is worked out once.

    `before` has those of an earlier state. A card that is played leaves most of a view as it was.
    """

    def __init__(self, state: TableState, before: "Views | None" = None) -> None:
        self.version = state.version
        self._state = state
        self._system = state.system
        self._components: ComponentViews = (
            before._components
            if before and before._components.hold_for(state)
            else ComponentViews(state)
        )
        self._offers: dict[str, tuple[Offer, ...]] = {}

    def of(self, seat: str) -> TableView:
        state, common, own = self._state, self._components, self._components.of(seat)
        shown = TableView(
            version=state.version,
            name=state.name,
            summary=common.summary(),
            seeded=state.seeded,
            live_odds=state.campaign.live_odds,
            game=state.board.game,
            uses=own.uses,
            campaign=common.campaign,
            seat=seat,
            seats=state.seats,
            free_suits=common.free_suits,
            offers=self.offered(seat),
            prompts=own.prompts,
            checks=self._system.view(state.board, seat) if self._system else None,
            initiative=own.initiative,
            creatures=own.creatures,
            rolls=own.rolls,
            character=own.character,
            by_hand=own.by_hand,
            cleared_at=state.cleared_at,
        )
        if seat != GM:
            return shown
        return extended(
            shown,
            GmView,
            undoes=state.undo_to and state.undo_to + 1,
            notes=state.campaign.notes,
            offers_as={player.id: self.offered(player.id) for player in state.seats},
            roster=roster.view(state.board),
            encounters=tuple([encounter.name for encounter in state.roster.encounters]),
            prepared=roster.prepared(state.roster),
        )

    def preview(self, seat: str, body: Mapping[str, Any]) -> Preview:
        return previews.preview(self._state.board, self.asked_by(seat).prepared(body))

    def turn(self, seat: str, creature: str | None) -> Turn:
        return self.asked_by(seat).turn(creature)

    def asked_by(self, seat: str) -> Questions:
        return self._components.questions(seat)

    def offered(self, seat: str) -> tuple[Offer, ...]:
        if seat not in self._offers:
            state, actor = self._state, self._components.actor(seat)
            self._offers[seat] = (
                *offers_to(state, actor, "checks"),
                *self._components.offers(actor),
                *offers_to(state, actor, "table"),
            )
        return self._offers[seat]
