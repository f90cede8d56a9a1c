"""Between a table's states and events, and the documents that the store keeps."""

import random
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import orjson

from nodice.errors import Malformed
from nodice.rules.wording import Names
from nodice.service import roster_edits
from nodice.service.refusals import no_table
from nodice.service.tokens import digest
from nodice.store import (
    Change,
    Credential,
    DamagedEntry,
    Entry,
    Revision,
    RosterMark,
    Store,
    pack_alone,
    trouble,
)
from nodice.table import (
    FORMAT,
    Logged,
    Step,
    TableState,
    dump_events,
    dump_roster,
    dump_state,
    is_landmark,
    load_events,
    load_roster,
    load_state,
)
from nodice.table.events import LineLost
from nodice.table.log import written


class Retry(NamedTuple):
    """What a repeated request is known by."""

    key: str
    request_digest: str


class Stored(NamedTuple):
    """A state that is in the database, and where its roster is."""

    state: TableState
    roster: RosterMark


def change_of(
    table_id: str,
    before: Stored | None,
    step: Step,
    *,
    after: Revision | None = None,
    token: str | None = None,
    retry: Retry | None = None,
) -> Change:
    """What must be stored for `step`. A `token` is a new one, for the step's seat."""
    state = step.state
    roster, edits = _roster(before, state)
    title = title_of(state)
    return Change(
        table_id=table_id,
        entry=Entry(
            version=state.version,
            at=int(time.time()),
            seat=step.seat,
            action=orjson.dumps(step.action),
            events=dump_events(step.events),
            format=FORMAT,
            retry_key=retry.key if retry else None,
            request_digest=retry.request_digest if retry else None,
            stamp=random.getrandbits(31),
        ),
        state=dump_state(state),
        roster=roster and pack_alone(roster),
        roster_edits=edits,
        landmark=is_landmark(step.events),
        after=after,
        title=None if before and title == title_of(before.state) else title,
        credential=Credential(digest(token), step.seat) if token else None,
        unseated=_unseated(before.state, state) if before else (),
    )


def title_of(state: TableState) -> tuple[str, str]:
    return state.name, state.rules


def _roster(before: Stored | None, state: TableState) -> tuple[bytes | None, int]:
    if before:
        if state.roster is before.state.roster:
            return None, 0
        mark = before.roster
        may_be_edited = mark.format == FORMAT and mark.edits < roster_edits.MAX_EDITS
        if may_be_edited and (edit := roster_edits.dump_edit(before.state.roster, state.roster)):
            return edit, mark.edits + 1
    return dump_roster(state.roster), 0


def _unseated(before: TableState, after: TableState) -> tuple[str, ...]:
    if after.seats is before.seats:
        return ()
    staying = {seat.id for seat in after.seats}
    return tuple(seat.id for seat in before.seats if seat.id not in staying)


def events_of(entries: Iterable[Entry | DamagedEntry], today: Names) -> list[Logged]:
    return [event for entry in entries for event in _events_of(entry, today)]


def _events_of(entry: Entry | DamagedEntry, today: Names) -> Iterable[Logged]:
    if isinstance(entry, Entry):
        if entry.format > FORMAT:
            raise trouble("database_too_new")
        with suppress(Malformed):
            return load_events(entry.events, entry.format, today)
    return line_lost(entry.version)


def line_lost(version: int) -> tuple[Logged, ...]:
    return written([LineLost()], version, Names({}))


def state_at(
    store: Store, table_id: str, version: int, known: Stored | None = None
) -> Stored | None:
    """`known` is another state of the same table, which is likely to have the same roster.

    That spares reading it again, which can take a hundred times as long as the rest.
    """
    snapshot = store.snapshot(table_id, version)
    if snapshot is None:
        return None
    mark = snapshot.roster
    if known and known.roster == mark:
        roster = known.state.roster
    else:
        documents = store.roster(table_id, mark)
        with _from_the_database(mark.format):
            roster = load_roster(roster_edits.edited(*documents), mark.format)
    with _from_the_database(snapshot.format):
        return Stored(load_state(snapshot.state, roster, snapshot.format), mark)


def latest_state(store: Store, table_id: str) -> Stored:
    revision = store.revision(table_id)
    stored = state_at(store, table_id, revision.version) if revision else None
    if stored is None:
        raise no_table()
    return stored


@contextmanager
def _from_the_database(format: int) -> Iterator[None]:
    if format > FORMAT:
        raise trouble("database_too_new")
    try:
        yield
    except Malformed:
        raise trouble("database_damaged") from None
