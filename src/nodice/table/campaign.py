"""From one evening to the next: sessions, notes, and what lies ready on the table."""

from typing import Annotated, Any, ClassVar

from annotated_types import Interval, MinLen

from nodice.cards.chance import Chance
from nodice.limits import Note, Tally
from nodice.messages import _
from nodice.rules.base import Actor, Events, Objection, refuse
from nodice.rules.checks.registry import SYSTEMS
from nodice.rules.checks.system import System
from nodice.rules.frozen import frozen, replace
from nodice.table import rule_changes
from nodice.table.events import (
    LiveOddsSet,
    Noted,
    NoteDeleted,
    NoteEdited,
    RuleChange,
    SessionEnded,
    SessionNumber,
    ToolUsed,
)
from nodice.table.seats import reseat
from nodice.table.state import Campaign, TableAction, TableState, Tool

_NO_NOTE = "no_such_note", _("The journal has no such note.")


@frozen
class SetLiveOdds(TableAction):
    """Sets whether the pages show the odds of a roll before it is made."""

    type: ClassVar[str] = "set_live_odds"
    on: bool

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        return state.with_campaign(live_odds=self.on), (LiveOddsSet(on=self.on),)


@frozen
class Use(TableAction):
    """Beside suit checks, has the pages show the fight or the dice, or put them away.

    No action depends on it.
    """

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


@frozen
class AddNote(TableAction):
    """Writes a note in the journal. A `secret` one is for the GM alone."""

    type: ClassVar[str] = "add_note"
    text: Annotated[Note, MinLen(1)]
    secret: bool = False

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        state = state.with_campaign(notes=(*state.campaign.notes, state.version + 1))
        return state, (Noted(note=self.text, secret=self.secret),)


@frozen
class _OnNote(TableAction):
    """An action on a note in the journal."""

    note: Tally
    """The `version` of the event in which the note was first written."""

    @classmethod
    def objection(cls, state: TableState, actor: Actor) -> Objection:
        return None if state.campaign.notes or state.campaign.notes_unlisted_until else _NO_NOTE

    def check(self, campaign: Campaign) -> None:
        if self.note not in campaign.notes and self.note > campaign.notes_unlisted_until:
            refuse(_NO_NOTE)


@frozen
class EditNote(_OnNote):
    """Rewrites a note. `secret` has no default, so that no slip can give a note away."""

    type: ClassVar[str] = "edit_note"
    text: Annotated[Note, MinLen(1)]
    secret: bool

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        self.check(state.campaign)
        return state, (NoteEdited(of=self.note, note=self.text, secret=self.secret),)


@frozen
class DeleteNote(_OnNote):
    """Deletes a note from the journal."""

    type: ClassVar[str] = "delete_note"

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        self.check(state.campaign)
        notes = tuple(each for each in state.campaign.notes if each != self.note)
        return state.with_campaign(notes=notes), (NoteDeleted(of=self.note),)


@frozen
class EndSession(TableAction):
    """Ends the session, and sets up the next for `hours` of play.

    Changes of the rules that were waiting come into force.
    """

    type: ClassVar[str] = "end_session"
    hours: Annotated[float, Interval(gt=0, le=1_000)] | None = None

    def about(self, state: TableState, actor: Actor) -> tuple[str, ...]:
        return ("session",)

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        number = state.campaign.session
        state = state.with_board(rolls=replace(state.board.rolls, calls=(), answers=()))
        events: Events = ()
        changed: Events = ()
        for system in _with_a_session_to_end(state):
            hours = {"hours": self.hours} if self.hours and system.by_the_hours else {}
            state, settings, news = rule_changes.for_next_session(state, system, hours)
            checks = system.in_session(state.checks_by_system[system.name], number)
            checks, tally = system.end_session(checks, settings, chance)
            state, seated = reseat(state.with_checks(system, checks), chance)
            events, changed = events + tally + seated, changed + news
        if not any(event.ends_session for event in events):
            events = (SessionEnded(session=SessionNumber(number)), *events)
        return state.with_campaign(session=number + 1), events + changed


def _with_a_session_to_end(state: TableState) -> list[System[Any]]:
    """The system in play, and any set aside with something to tally or a change that waits."""
    campaign = state.campaign
    aside = [
        SYSTEMS[name]
        for name, checks in campaign.set_aside.items()
        if name in campaign.next_session
        or SYSTEMS[name].has_tally(SYSTEMS[name].in_session(checks, campaign.session))
    ]
    return [state.system, *aside] if state.system else aside


ACTIONS = (SetLiveOdds, Use, AddNote, EditNote, DeleteNote, EndSession, rule_changes.ChangeRules)


@frozen
class CampaignView:
    """`waiting` are the changes that need a new deal, and `set_aside` the systems that rest."""

    session: int
    waiting: tuple[RuleChange, ...]
    set_aside: tuple[str, ...]


def campaign_view(state: TableState) -> CampaignView:
    """None of it is secret."""
    campaign = state.campaign
    system = state.system.name if state.system else ""
    waiting = [
        RuleChange(section="checks", name=name, value=value, waits=True, system=system)
        for name, value in campaign.next_session.get(system, {}).items()
    ] + [
        RuleChange(section="initiative", name=name, value=value, waits=True)
        for name, value in campaign.next_fight.items()
    ]
    return CampaignView(
        session=campaign.session, waiting=tuple(waiting), set_aside=tuple(campaign.set_aside)
    )
