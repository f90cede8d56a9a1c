"""From one evening to the next: sessions, notes, and what lies ready on the table."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from annotated_types import Interval, MinLen

from nodice.cards.chance import Chance
from nodice.limits import Note
from nodice.messages import _
from nodice.rules.base import Actor, Events, Objection
from nodice.table import rule_changes
from nodice.table.base import TableAction
from nodice.table.events import LiveOddsSet, Noted, SessionEnded, SessionNumber, ToolUsed
from nodice.table.seats import reseat
from nodice.table.state import TableState, Tool


@dataclass(frozen=True, slots=True)
class SetLiveOdds(TableAction):
    type: ClassVar[str] = "set_live_odds"
    on: bool

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        return state.with_campaign(live_odds=self.on), (LiveOddsSet(on=self.on),)


@dataclass(frozen=True, slots=True)
class Use(TableAction):
    """Bring out the dice or the fight, or put them away. Only the pages care: no action does."""

    type: ClassVar[str] = "use"
    tool: Tool
    on: bool = True

    @classmethod
    def objection(cls, state: TableState, actor: Actor) -> Objection:
        if state.system and state.system.stands_alone:
            return None
        return "wrong_system", _("At this table the dice and the fight are always at hand.")

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        others = tuple(tool for tool in state.campaign.asked_for if tool != self.tool)
        state = state.with_campaign(asked_for=(*others, self.tool) if self.on else others)
        return state, (ToolUsed(tool=self.tool, on=self.on),)


@dataclass(frozen=True, slots=True)
class AddNote(TableAction):
    type: ClassVar[str] = "add_note"
    text: Annotated[Note, MinLen(1)]
    secret: bool = False

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        return state, (Noted(note=self.text, secret=self.secret),)


@dataclass(frozen=True, slots=True)
class EndSession(TableAction):
    """The next is set up for `hours` of play, under the rules that were waiting for it."""

    type: ClassVar[str] = "end_session"
    hours: Annotated[float, Interval(gt=0, le=1_000)] | None = None

    def about(self, state: TableState, actor: Actor) -> tuple[str, ...]:
        return ("session",)

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        number, system = state.campaign.session, state.system
        events: Events = ()
        changed: Events = ()
        if system:
            hours = {"hours": self.hours} if self.hours and system.by_the_hours else {}
            state, settings, changed = rule_changes.for_next_session(state, hours)
            checks, events = system.end_session(state.board.checks, settings, chance)
            state, seated = reseat(state.with_board(checks=checks), chance)
            events += seated
        if not any(event.ends_session for event in events):
            events = (SessionEnded(session=SessionNumber(number)), *events)
        return state.with_campaign(session=number + 1), events + changed


ACTIONS = (SetLiveOdds, Use, AddNote, EndSession, rule_changes.ChangeRules)
