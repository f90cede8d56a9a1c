"""A whole table as one JSON document, and back."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, NotRequired, TypeVar

import orjson
from annotated_types import Interval, MaxLen
from pydantic import (
    ConfigDict,
    FailFast,
    StringConstraints,
    TypeAdapter,
    ValidationError,
    with_config,
)
from typing_extensions import TypedDict

from nodice.errors import Malformed
from nodice.rules.wording import Names
from nodice.service.refusals import no_table
from nodice.service.serialization import events_of, state_of
from nodice.service.tokens import new_links, new_table_id
from nodice.store import Change, Entry, Store
from nodice.table import (
    FORMAT,
    TableState,
    audit,
    audit_event,
    dump_events,
    dump_roster,
    dump_state,
    load_events,
    load_roster,
    load_state,
)
from nodice.text import quoted

T = TypeVar("T")

KIND = "nodice-table"
WARNING = "For the GM's eyes only: every hand, deck and future shuffle can be read from this."

# The log is always whole. A state for each line of it would multiply a backup's size.
UNDO_DEPTH = 200
UNDO_BYTES = 8_000_000
MAX_STATE = 1_000_000

_Word = Annotated[str, StringConstraints(pattern=r"^[ -~]{0,200}$")]


@with_config(ConfigDict(strict=True))
class _Line(TypedDict):
    version: int
    at: Annotated[int, Interval(ge=0, le=2**34)]
    seat: _Word
    action: dict[str, Any]
    events: list[Any]


@with_config(ConfigDict(strict=True))
class _Moment(TypedDict):
    state: dict[str, Any]
    roster: NotRequired[Any]  # left out where it is that of the moment listed before


@with_config(ConfigDict(strict=True))
class _Backup(TypedDict):
    format: Annotated[int, Interval(ge=1)]
    state: dict[str, Any]
    roster: Any
    log: list[Any]  # checked a line at a time, which takes less memory
    earlier: Annotated[list[_Moment], MaxLen(UNDO_DEPTH), FailFast()]


_LINE = TypeAdapter(_Line)
_BACKUP = TypeAdapter(_Backup)


def export_table(store: Store, table_id: str) -> bytes:
    revision = store.revisions([table_id]).get(table_id)
    moments = list(_undo_chain(store, table_id, revision.version)) if revision else []
    if not revision or not moments:
        raise no_table()
    log = [
        {
            "version": entry.version,
            "at": entry.at,
            "seat": entry.seat,
            "action": orjson.Fragment(entry.action),
            "events": orjson.Fragment(_current_events(entry)),
        }
        for entry in store.entries(table_id, 0, revision.version)
    ]
    heading = {"kind": KIND, "format": FORMAT, "warning": WARNING}
    return orjson.dumps({**heading, **moments[0], "log": log, "earlier": moments[1:]})


def _current_events(entry: Entry) -> bytes:
    return entry.events if entry.format == FORMAT else dump_events(events_of([entry], Names({})))


def _undo_chain(store: Store, table_id: str, latest: int) -> Iterator[dict[str, orjson.Fragment]]:
    """The table now, and as each undo in turn would find it."""
    version: int | None = latest
    later, size = None, 0
    for _ in range(1 + UNDO_DEPTH):
        snapshot = store.snapshot(table_id, version) if version else None
        if snapshot is None or size > UNDO_BYTES:
            return
        state = state_of(snapshot, later)
        moment = {"state": dump_state(state)}
        if not later or state.roster is not later.roster:
            moment["roster"] = dump_roster(state.roster)
        size += sum(map(len, moment.values()))
        yield {name: orjson.Fragment(document) for name, document in moment.items()}
        later, version = state, state.undo_to


def import_table(store: Store, backup: Mapping[str, Any]) -> str:
    """Make a table from an export, and give its id. Nobody has a token for it yet."""
    table_id = new_table_id()
    store.create(new_links(), read_backup(backup, table_id))
    return table_id


def read_backup(document: Mapping[str, Any], table_id: str) -> list[Change]:
    """Check an export in full, and give the history that is to be stored for it."""
    if document.get("kind") != KIND:
        raise Malformed("bad_backup", "This is not a table exported from No Dice.")
    if isinstance(document.get("format"), int) and document["format"] > FORMAT:
        raise Malformed("backup_too_new", "This export is from a newer No Dice. Upgrade first.")
    backup = _checked(_BACKUP, document, "the file")
    now: _Moment = {"state": backup["state"], "roster": backup["roster"]}
    states = _states([now, *backup["earlier"]], backup["format"])
    latest = states[max(states)]
    if len(backup["log"]) != latest.version:
        raise _broken("its log does not end where the table stands")
    history, roster = [], None
    for version, line in enumerate(backup["log"], 1):
        state = states.get(version)
        new_roster = None
        if state and state.roster is not roster:
            roster, new_roster = state.roster, dump_roster(state.roster)
        history.append(
            Change(
                table_id,
                _entry(line, version, backup["format"], latest.names),
                dump_state(state) if state else None,
                new_roster,
                title=(latest.name, latest.summary) if state is latest else None,
            )
        )
    return history


def _states(moments: list[_Moment], format: int) -> dict[int, TableState]:
    states: dict[int, TableState] = {}
    later = None
    for moment in moments:
        state_json = orjson.dumps(moment["state"])
        if len(state_json) > MAX_STATE:
            raise _broken("it holds more than any table can")
        with _in_backup():
            if later and "roster" not in moment:
                roster = later.roster
            else:
                roster = load_roster(orjson.dumps(moment["roster"]), format)
            state = load_state(state_json, roster, format)
            audit(state, later)
        if later and later.undo_to != state.version:
            raise _broken("its earlier states are out of order")
        later = states[state.version] = state
    return states


def _entry(document: object, version: int, format: int, names: Names) -> Entry:
    line = _checked(_LINE, document, f"line {version} of its log")
    with _in_backup():
        events = load_events(orjson.dumps(line["events"]), format, names)
        for event in events:
            audit_event(event)
    if {line["version"], *(event.version for event in events)} != {version}:
        raise _broken(f"line {version} of its log is out of order")
    stored = _json(orjson.Fragment(dump_events(events)))
    return Entry(version, line["at"], line["seat"], _json(line["action"]), stored, FORMAT)


def _json(value: object) -> bytes:
    """Copied, as orjson leaves kilobytes of spare room behind even the shortest result."""
    return bytes(memoryview(orjson.dumps(value)))


def _checked(adapter: TypeAdapter[T], document: object, what: str) -> T:
    try:
        return adapter.validate_python(document)
    except ValidationError as error:
        path = ".".join(map(str, error.errors()[0]["loc"]))
        raise _broken(
            f"{what} is wrong at {quoted(path)}" if path else f"{what} is wrong"
        ) from None


@contextmanager
def _in_backup() -> Iterator[None]:
    try:
        yield
    except Malformed as refusal:
        raise Malformed("bad_backup", refusal.detail) from None


def _broken(reason: str) -> Malformed:
    return Malformed("bad_backup", f"The export is damaged: {reason}.")
