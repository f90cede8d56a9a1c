"""One game night: seats, the chosen rules, the roster, undo and the log. No I/O."""

from nodice.rules.base import GM, SPECTATOR
from nodice.rules.model.roster import Roster
from nodice.rules.roster.encounters import characters_of
from nodice.table.formats.audit import audit, audit_event
from nodice.table.formats.documents import dump_roster, dump_state, load_roster, load_state
from nodice.table.formats.events import dump_events, load_events
from nodice.table.formats.upgrade import FORMAT
from nodice.table.hindsight import in_hindsight
from nodice.table.log import EventJson, Logged, Step, is_landmark, seen
from nodice.table.play import act, create, join, wants_earlier
from nodice.table.state import Seat, TableState, summary_of
from nodice.table.views import TableView, Views

__all__ = [
    "FORMAT",
    "GM",
    "SPECTATOR",
    "EventJson",
    "Logged",
    "Roster",
    "Seat",
    "Step",
    "TableState",
    "TableView",
    "Views",
    "act",
    "audit",
    "audit_event",
    "characters_of",
    "create",
    "dump_events",
    "dump_roster",
    "dump_state",
    "in_hindsight",
    "is_landmark",
    "join",
    "load_events",
    "load_roster",
    "load_state",
    "seen",
    "summary_of",
    "wants_earlier",
]
