"""One game night: seats, the chosen rules, the roster, undo and the log. No I/O."""

from nodice.rules.base import GM, SPECTATOR
from nodice.table.documents import FORMAT, audit, audit_event, dump_roster, dump_state, load_state
from nodice.table.encounters import characters_of
from nodice.table.log import Logged, Step, seen
from nodice.table.play import act, create, join, wants_earlier
from nodice.table.schemas import request_schemas
from nodice.table.state import Roster, Seat, TableState
from nodice.table.views import TableView, Views

__all__ = [
    "FORMAT",
    "GM",
    "SPECTATOR",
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
    "dump_roster",
    "dump_state",
    "join",
    "load_state",
    "request_schemas",
    "seen",
    "wants_earlier",
]
