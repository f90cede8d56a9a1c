"""From one evening to the next."""

from dataclasses import dataclass, replace
from typing import ClassVar

from nodice.cards.chance import Chance
from nodice.rules.base import Actor, Events
from nodice.table.base import TableAction
from nodice.table.events import LiveOddsSet
from nodice.table.state import TableState


@dataclass(frozen=True, slots=True)
class SetLiveOdds(TableAction):
    type: ClassVar[str] = "set_live_odds"
    on: bool

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        campaign = replace(state.campaign, live_odds=self.on)
        return replace(state, campaign=campaign), (LiveOddsSet(on=self.on),)


@dataclass(frozen=True, slots=True)
class EndSession(TableAction):
    type: ClassVar[str] = "end_session"

    def about(self, state: TableState, actor: Actor) -> tuple[str, ...]:
        return ("session",)

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        checks = state.board.checks
        events: Events = ()
        if state.system:
            checks, events = state.system.end_session(checks, checks.settings, chance)
        campaign = replace(state.campaign, session=state.campaign.session + 1)
        return replace(state, board=replace(state.board, checks=checks), campaign=campaign), events


ACTIONS = (SetLiveOdds, EndSession)
