"""Between a table's states and events, and the documents that the store keeps."""

import time
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import orjson

from nodice.errors import Malformed
from nodice.service.tokens import digest
from nodice.store import Change, Credential, Entry, Snapshot, trouble
from nodice.table import FORMAT, Logged, Step, TableState, dump_roster, dump_state, load_state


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
            *retry or (),
        ),
        FORMAT,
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


def dump_events(events: Iterable[Logged]) -> bytes:
    return orjson.dumps([{"audience": event.audience, "data": event.data} for event in events])


def events_of(entries: Iterable[Entry]) -> list[Logged]:
    try:
        return [
            Logged(event["audience"], event["data"])
            for entry in entries
            for event in orjson.loads(entry.events)
        ]
    except (ValueError, KeyError, TypeError):
        raise trouble("database_damaged") from None


def state_with_roster_of(state_json: bytes, other: TableState) -> TableState:
    """Spares reading a roster again, which can take a hundred times as long as the rest."""
    return replace(load_state(state_json, b"{}"), roster=other.roster)


def state_of(snapshot: Snapshot, known: TableState | None = None) -> TableState:
    """`known` is another state of the same table, which is likely to have the same roster."""
    if snapshot.format > FORMAT:
        raise trouble("database_too_new")
    try:
        if known and dump_roster(known.roster) == snapshot.roster:
            return state_with_roster_of(snapshot.state, known)
        return load_state(snapshot.state, snapshot.roster)
    except Malformed:
        raise trouble("database_damaged") from None
