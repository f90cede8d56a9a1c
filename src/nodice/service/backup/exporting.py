"""Writing an export."""

import logging
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, groupby
from pathlib import Path

import orjson

from nodice.errors import Malformed
from nodice.rules.wording import Names
from nodice.service.recovery import sound_state_at, step_back
from nodice.service.refusals import no_table
from nodice.service.serialization import Stored, change_of, line_lost, state_at
from nodice.store import Corruption, DamagedEntry, Entry, Store
from nodice.table import (
    FORMAT,
    GM,
    Logged,
    TableState,
    audit_event,
    dump_events,
    dump_roster,
    dump_state,
    load_events,
)

KIND = "nodice-table"
WARNING = "For the GM's eyes only: every hand, deck and future shuffle can be read from this."

# The log is always whole. A state for each line of it would multiply a backup's size.
UNDO_DEPTH = 200
UNDO_BYTES = 8_000_000
_VERSIONS_A_PAGE = 1000
_LOST = b'{"type":"lost"}'

logger = logging.getLogger(__name__)


def export_table(store: Store, table_id: str) -> Iterator[bytes]:
    """The export, in pieces that each end with a whole character. It leaves out any damage."""
    revision = store.revision(table_id)
    if revision is None:
        raise no_table()
    latest = revision.version
    entries = chain.from_iterable(
        _page(store, table_id, after, min(after + _VERSIONS_A_PAGE, latest))
        for after in range(0, latest, _VERSIONS_A_PAGE)
    )
    if now := sound_state_at(store, table_id, latest):
        state = now.state
    else:
        step = step_back(store, table_id, latest, furthest=latest)
        logger.warning("In the export: %s", step.events[0].words.text)
        state, entries = step.state, chain(entries, [change_of(table_id, None, step).entry])
    return _document(state, _undo_chain(store, table_id, state, now), entries)


def _page(store: Store, table_id: str, after: int, until: int) -> Sequence[Entry | DamagedEntry]:
    """Where the database itself stumbles, the entries are asked for by halves."""
    try:
        return store.entries(table_id, after, until)
    except Corruption:
        if until - after == 1:
            return [DamagedEntry(until, 0)]
        half = (after + until) // 2
        return [*_page(store, table_id, after, half), *_page(store, table_id, half, until)]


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
    state: TableState,
    earlier: Iterable[dict[str, orjson.Fragment]],
    entries: Iterable[Entry | DamagedEntry],
) -> Iterator[bytes]:
    heading = {"kind": KIND, "format": FORMAT, "warning": WARNING}
    yield orjson.dumps({**heading, **_moment(state), "earlier": list(earlier)})[:-1] + b',"log":['
    damaged = 0
    for entry in _without_gaps(entries):
        documents = _documents_of(entry)
        damaged += documents is None
        action, events = documents or (_LOST, dump_events(line_lost(entry.version)))
        line = {
            "version": entry.version,
            "at": entry.at,
            "seat": entry.seat if documents else GM,
            "action": orjson.Fragment(action),
            "events": orjson.Fragment(events),
        }
        yield (b",\n" if entry.version > 1 else b"\n") + orjson.dumps(line)
    yield b"\n]}\n"
    if damaged:
        logger.warning("The export leaves out damaged lines of the log, %s in all.", damaged)


def _without_gaps(entries: Iterable[Entry | DamagedEntry]) -> Iterator[Entry | DamagedEntry]:
    """An empty line stands for each that is missing, so that the export still imports."""
    expected = 1
    for entry in entries:
        for version in range(expected, entry.version):
            yield Entry(version, entry.at, GM, _LOST, b"[]", FORMAT)
        yield entry
        expected = entry.version + 1


def _documents_of(entry: Entry | DamagedEntry) -> tuple[bytes, bytes] | None:
    """Its action and its events in today's format, or None if an import would refuse them."""
    if isinstance(entry, DamagedEntry):
        return None
    if entry.format == FORMAT:
        return entry.action, entry.events
    # Earlier formats had no checksum to vouch for them.
    with suppress(Malformed):
        events = load_events(entry.events, entry.format, Names({}))
        for event in events:
            audit_event(event)
        if all(event.version == entry.version for event in events):
            return entry.action, dump_events(events)
    return None


def _undo_chain(
    store: Store, table_id: str, later: TableState, known: Stored | None
) -> Iterator[dict[str, orjson.Fragment]]:
    """The table as each undo in turn would find it, for as far as that can be read."""
    size = 0
    for _ in range(UNDO_DEPTH):
        try:
            known = state_at(store, table_id, later.undo_to, known) if later.undo_to else None
        except Corruption:
            logger.warning("Undo reaches less far in the export, as an earlier state is damaged.")
            return
        if known is None or size > UNDO_BYTES:
            return
        moment = _moment(known.state, with_roster=known.state.roster != later.roster)
        size += len(orjson.dumps(moment))
        yield moment
        later = known.state


def _moment(state: TableState, *, with_roster: bool = True) -> dict[str, orjson.Fragment]:
    moment = {"state": orjson.Fragment(dump_state(state))}
    if with_roster:
        moment["roster"] = orjson.Fragment(dump_roster(state.roster))
    return moment
