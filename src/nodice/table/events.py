"""What happens at a table outside its games: to its seats, its rules and its story."""

from typing import Any, ClassVar, TypeAlias

from nodice.messages import Message, _, ngettext, sentences
from nodice.rules.base import EVERYONE, GM, Event, GmEvent
from nodice.rules.frozen import frozen
from nodice.rules.switch import Switch
from nodice.rules.wording import EventBook, Names, Words
from nodice.table.state import Tool, playing
from nodice.table.switches import Section, switches_of

EVENTS = EventBook()


@frozen
class Opened(Event):
    """The table was started. Logs of 1.0.0 have `playing` alone, without `system` and `method`."""

    type: ClassVar[str] = "opened"
    routine = True
    name: str
    playing: str
    seeded: bool
    system: str | None = None
    method: str | None = None


@EVENTS.worded
def _opened(event: Opened, names: Names) -> Words:
    rules = playing(event.system, event.method) if event.method else event.playing
    seeded = _("It has a seed, so its shuffles can be foreseen.") if event.seeded else None
    return Words(sentences(_("The table is open: {rules}.", rules=rules), seeded))


@frozen
class Joined(Event):
    """A player has taken a seat."""

    type: ClassVar[str] = "joined"
    seat: str
    name: str


@EVENTS.worded
def _joined(event: Joined, names: Names) -> Words:
    return Words(_("{name} sits down.", name=event.name))


@frozen
class Left(Event):
    """A player has left, or was removed."""

    type: ClassVar[str] = "left"
    notable = True
    seat: str
    name: str


@EVENTS.worded
def _left(event: Left, names: Names) -> Words:
    return Words(_("{name} leaves the table.", name=event.name))


@frozen
class AwaySet(Event):
    """A player is away, or is back."""

    type: ClassVar[str] = "away"
    seat: str
    away: bool


@EVENTS.worded
def _away(event: AwaySet, names: Names) -> Words:
    name = names.seat(event.seat)
    if event.away:
        return Words(_("{name} is away tonight.", name=name))
    return Words(_("{name} is back.", name=name))


@frozen
class Renamed(Event):
    """A player has a new name, or with no `seat` the table has."""

    type: ClassVar[str] = "renamed"
    routine = True
    seat: str | None
    was: str
    name: str


@EVENTS.worded
def _renamed(event: Renamed, names: Names) -> Words:
    if event.seat is None:
        return Words(_("The table is now called {name}.", name=event.name))
    return Words(_("{was} is now called {name}.", was=event.was, name=event.name))


@frozen
class Undone(Event):
    """The action of the version `undone` was taken back.

    Only those who heard of it hear of this.
    """

    type: ClassVar[str] = "undone"
    routine = True
    undone: int


@EVENTS.worded
def _undone(event: Undone, names: Names) -> Words:
    return Words(_("The GM takes back an action."), _("Taken back"))


@frozen
class WentBack(Event):
    """The latest `lost` versions were damaged, so play goes on from the version `to`."""

    type: ClassVar[str] = "went_back"
    changes_scene = True
    to: int
    lost: int


@EVENTS.worded
def _went_back(event: WentBack, names: Names) -> Words:
    text = ngettext(
        "The table's last action was damaged on the disk, and is taken back.",
        "The table's last {count} actions were damaged on the disk, and are taken back.",
        event.lost,
    )
    return Words(text, _("Taken back"))


@frozen
class LineLost(GmEvent):
    """Stands for the events of a version that is damaged in the database."""

    type: ClassVar[str] = "line_lost"


@EVENTS.worded
def _line_lost(event: LineLost, names: Names) -> Words:
    return Words(_("This line of the log was damaged on the disk, and cannot be read."))


@frozen
class LiveOddsSet(Event):
    """The odds before a roll were turned on or off."""

    type: ClassVar[str] = "live_odds"
    routine = True
    on: bool


@EVENTS.worded
def _live_odds(event: LiveOddsSet, names: Names) -> Words:
    return Words(_("Live odds are on.") if event.on else _("Live odds are off."))


@frozen
class ToolUsed(Event):
    """The fight or the dice were brought out, or put away."""

    type: ClassVar[str] = "tool"
    routine = True
    tool: Tool
    on: bool


@EVENTS.worded
def _tool(event: ToolUsed, names: Names) -> Words:
    if event.tool == "dice":
        return Words(_("The GM gets out the dice.") if event.on else _("The dice are put away."))
    return Words(_("The GM gets ready for a fight.") if event.on else _("The fight is put away."))


@frozen
class RuleChange:
    """`system` says whose setting it is, in the section `checks`."""

    section: Section
    name: str
    value: Any
    waits: bool = False
    system: str | None = None

    @property
    def switch(self) -> Switch:
        """A setting that no page offers goes by its own name."""
        known = (each for each in switches_of(self.section, self.system) if each.name == self.name)
        return next(known, Switch(self.name, _("{name}", name=self.name)))

    @property
    def sentence(self) -> Message:
        rule, value = self.switch.label, self.switch.show(self.value)
        if not self.waits:
            return _("{rule}: {value}.", rule=rule, value=value)
        if self.section == "initiative":
            return _("{rule}: {value}, from the next fight.", rule=rule, value=value)
        return _("{rule}: {value}, from the next session.", rule=rule, value=value)


@frozen
class RulesChanged(Event):
    """The rules were changed. A change that `waits` comes into force with the next deal."""

    type: ClassVar[str] = "rules_changed"
    notable = True
    changes_scene = True
    changes: tuple[RuleChange, ...]
    redealt: bool = False


@EVENTS.worded
def _rules_changed(event: RulesChanged, names: Names) -> Words:
    changes = (each.sentence for each in event.changes)
    redealt = _("The cards are dealt anew.") if event.redealt else None
    return Words(sentences(_("The rules change."), *changes, redealt), _("New rules"))


@frozen
class SessionNumber:
    number: int


@frozen
class SessionEnded(Event):
    """The session is over. Cards on the Table has an event of its own for that, with a tally."""

    type: ClassVar[str] = "session_ended"
    ends_session = True
    session: SessionNumber


@EVENTS.worded
def _session_ended(event: SessionEnded, names: Names) -> Words:
    number = event.session.number
    over = _("Session {number} is over.", number=number)
    return Words(over, _("End of session {number}", number=number))


@frozen
class Writing(Event):
    note: str
    secret: bool

    @property
    def audience(self) -> str:
        return GM if self.secret else EVERYONE


@frozen
class Noted(Writing):
    """A note in the journal.

    The log gives it as last edited, and once it is undone or deleted only to the GM.
    """

    type: ClassVar[str] = "note"
    journal = True


@EVENTS.worded
def _noted(event: Noted, names: Names) -> Words:
    return Words(_("The GM notes: {note}", note=event.note))


@frozen
class NoteEdited(Writing):
    """The note of the version `of` was edited. An edit that no longer stands is the GM's alone."""

    type: ClassVar[str] = "note_edited"
    routine = True
    of: int


@EVENTS.worded
def _note_edited(event: NoteEdited, names: Names) -> Words:
    return Words(_("The GM changes a note: {note}", note=event.note))


@frozen
class NoteDeleted(GmEvent):
    """The note of the version `of` was deleted. Only the GM is told."""

    type: ClassVar[str] = "note_deleted"
    routine = True
    of: int


@EVENTS.worded
def _note_deleted(event: NoteDeleted, names: Names) -> Words:
    return Words(_("The GM deletes a note."))


Afterthought: TypeAlias = Undone | WentBack | NoteEdited | NoteDeleted
"""An event that changes how an earlier one is read."""
