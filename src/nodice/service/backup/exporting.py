"""Writing an export."""

import logging
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

import orjson

from nodice.rules.wording import Names
from nodice.service.serialization import Stored, events_of, latest_state, state_at
from nodice.store import Entry, Store
from nodice.table import FORMAT, GM, Logged, TableState, dump_events, dump_roster, dump_state

KIND = "nodice-table"
WARNING = "For the GM's eyes only: every hand, deck and future shuffle can be read from this."

# The log is always whole. A state for each line of it would multiply a backup's size.
UNDO_DEPTH = 200
UNDO_BYTES = 8_000_000
_VERSIONS_A_PAGE = 1000
_LOST = b'{"type":"lost"}'

logger = logging.getLogger(__name__)


def export_table(store: Store, table_id: str) -> Iterator[bytes]:
    """The export, in pieces that each end with a whole character."""
    now = latest_state(store, table_id)
    latest = now.state.version
    entries = (
        entry
        for after in range(0, latest, _VERSIONS_A_PAGE)
        for entry in store.entries(table_id, after, min(after + _VERSIONS_A_PAGE, latest))
    )
    return _document(now.state, _undo_chain(store, table_id, now), entries)


def export_to(path: Path, store: Store, table_id: str) -> None:
    with path.open("wb") as file:
        file.writelines(export_table(store, table_id))


def save_from_memory(
    folder: Path, table_id: str, state: TableState, recent: Sequence[Logged]
) -> None:
    """An export with no more of the log than is recent, and nothing to undo."""
    events = {version: list(some) for version, some in groupby(recent, lambda each: each.version)}
    events.setdefault(state.version, [])
    entries = (
        Entry(version, int(time.time()), GM, _LOST, dump_events(some), FORMAT)
        for version, some in events.items()
    )
    path = folder / time.strftime(f"table-{table_id}-at-{state.version}-%Y-%m-%d-%H%M%S.json")
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        path.write_bytes(b"".join(_document(state, (), entries)))
    except OSError as error:
        logger.error("The database is behind table %s, which cannot be saved: %s", table_id, error)
    else:
        logger.error("The database is behind a table. `nodice import` takes it from %s", path)


def _document(
    state: TableState, earlier: Iterable[dict[str, orjson.Fragment]], entries: Iterable[Entry]
) -> Iterator[bytes]:
    heading = {"kind": KIND, "format": FORMAT, "warning": WARNING}
    yield orjson.dumps({**heading, **_moment(state), "earlier": list(earlier)})[:-1] + b',"log":['
    for entry in _without_gaps(entries):
        line = {
            "version": entry.version,
            "at": entry.at,
            "seat": entry.seat,
            "action": orjson.Fragment(entry.action),
            "events": orjson.Fragment(_current_events(entry)),
        }
        yield (b",\n" if entry.version > 1 else b"\n") + orjson.dumps(line)
    yield b"\n]}\n"


def _without_gaps(entries: Iterable[Entry]) -> Iterator[Entry]:
    """An empty line stands for each that has been lost, so that the export still imports."""
    expected = 1
    for entry in entries:
        for version in range(expected, entry.version):
            yield Entry(version, entry.at, GM, _LOST, b"[]", FORMAT)
        yield entry
        expected = entry.version + 1


def _current_events(entry: Entry) -> bytes:
    return entry.events if entry.format == FORMAT else dump_events(events_of([entry], Names({})))


def _undo_chain(store: Store, table_id: str, later: Stored) -> Iterator[dict[str, orjson.Fragment]]:
    """The table as each undo in turn would find it."""
    size = 0
    for _ in range(UNDO_DEPTH):
        version = later.state.undo_to
        stored = state_at(store, table_id, version, later) if version else None
        if stored is None or size > UNDO_BYTES:
            return
        moment = _moment(stored.state, with_roster=stored.state.roster != later.state.roster)
        size += len(orjson.dumps(moment))
        yield moment
        later = stored


def _moment(state: TableState, *, with_roster: bool = True) -> dict[str, orjson.Fragment]:
    moment = {"state": orjson.Fragment(dump_state(state))}
    if with_roster:
        moment["roster"] = orjson.Fragment(dump_roster(state.roster))
    return moment
