"""Between a table's states and events, and the documents that the store keeps."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import orjson

from nodice.errors import Malformed
from nodice.rules.wording import Names
from nodice.service.tokens import digest
from nodice.store import Change, Credential, Entry, Snapshot, trouble
from nodice.table import (
    FORMAT,
    Logged,
    Step,
    TableState,
    dump_events,
    dump_roster,
    dump_state,
    load_events,
    load_roster,
    load_state,
)


class Retry(NamedTuple):
    """What a repeated request is known by."""

    key: str
    request_digest: str


def change_of(
    table_id: str,
    before: TableState | None,
    step: Step,
    *,
    token: str | None = None,
    retry: Retry | None = None,
) -> Change:
    """What must be stored for `step`. A `token` is a new one, for the step's seat."""
    state = step.state
    title = (state.name, state.summary)
    return Change(
        table_id,
        Entry(
            state.version,
            int(time.time()),
            step.seat,
            orjson.dumps(step.action),
            dump_events(step.events),
            FORMAT,
            *retry or (),
        ),
        dump_state(state),
        roster=None if before and state.roster is before.roster else dump_roster(state.roster),
        title=None if before and title == (before.name, before.summary) else title,
        credential=Credential(digest(token), step.seat) if token else None,
        unseated=_unseated(before, state) if before else (),
    )


def _unseated(before: TableState, after: TableState) -> tuple[str, ...]:
    if after.seats is before.seats:
        return ()
    staying = {seat.id for seat in after.seats}
    return tuple(seat.id for seat in before.seats if seat.id not in staying)


def events_of(entries: Iterable[Entry], today: Names) -> list[Logged]:
    found: list[Logged] = []
    for entry in entries:
        with _from_the_database(entry.format):
            found += load_events(entry.events, entry.format, today)
    return found


def state_of(snapshot: Snapshot, known: TableState | None = None) -> TableState:
    """`known` is another state of the same table, which is likely to have the same roster.

    That spares reading it again, which can take a hundred times as long as the rest.
    """
    with _from_the_database(snapshot.format):
        if known and dump_roster(known.roster) == snapshot.roster:
            roster = known.roster
        else:
            roster = load_roster(snapshot.roster, snapshot.format)
        return load_state(snapshot.state, roster, snapshot.format)


@contextmanager
def _from_the_database(format: int) -> Iterator[None]:
    if format > FORMAT:
        raise trouble("database_too_new")
    try:
        yield
    except Malformed:
        raise trouble("database_damaged") from None
