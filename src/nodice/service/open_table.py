"""A table that is in use, held in memory and kept level with the database."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass

from nodice.service.database import Database
from nodice.service.refusals import no_seat, no_table
from nodice.service.serialization import Retry, change_of, events_of, state_of
from nodice.service.tokens import digest
from nodice.service.updates import Feed, Update
from nodice.store import Links, Revision, Store
from nodice.table import GM, SPECTATOR, Logged, Step, TableState

# Twice what a page shows, as a seat may not see them all.
RECENT_EVENTS = 60


@dataclass(frozen=True, slots=True)
class Reading:
    """A table as the database has it."""

    state: TableState
    events: list[Logged]
    access: int
    links: Links
    seats_by_digest: dict[str, str]


def read_table(store: Store, table_id: str, known: TableState | None) -> Reading | None:
    """Read a table, with the events since the `known` state or else the latest few."""
    # The revision comes first, so that whatever changes meanwhile leaves us behind and not ahead.
    revision = store.revisions([table_id]).get(table_id)
    if revision is None:
        return None
    if known and known.version >= revision.version:
        state, events = known, []
    elif snapshot := store.snapshot(table_id, revision.version):
        after = known.version if known else revision.version - RECENT_EVENTS
        state = state_of(snapshot, known)
        events = events_of(store.entries(table_id, after, revision.version), state.names)
    else:
        return None
    links = store.links(table_id)
    seats_by_digest = store.seats_by_digest(table_id)
    return Reading(state, events, revision.access, links, seats_by_digest) if links else None


class OpenTable:
    """Hold `lock` from reading `state` until the change that follows from it is stored."""

    def __init__(self, database: Database, table_id: str, reading: Reading) -> None:
        self.id = table_id
        self.database = database
        self.lock = asyncio.Lock()
        self.feeds: set[Feed] = set()
        self.used_at = time.monotonic()
        self.deleted = False
        self.state = reading.state
        self._recent = tuple(reading.events[-RECENT_EVENTS:])
        self._take_access(reading)

    def seat_of(self, token_digest: str) -> str | None:
        return None if self.deleted else self._seats_by_digest.get(token_digest)

    def has_seat(self, seat: str) -> bool:
        return seat == GM or any(seat == player.id for player in self.state.seats)

    def now(self, after: int | None = None) -> Update:
        """The table as it stands, with such events since version `after` as are still recent."""
        missed = [] if after is None else [e for e in self._recent if e.version > after]
        return Update(self.state, missed, self._recent)

    def is_behind(self, revision: Revision | None) -> bool:
        return (
            revision is None
            or revision.version > self.state.version
            or revision.access > self._access
        )

    async def refresh(self) -> None:
        """Catch up if need be, without waiting for the lock if not."""
        revisions = await self.database.read(self.database.store.revisions, [self.id])
        if self.is_behind(revisions.get(self.id)):
            async with self.lock:
                await self.catch_up()

    async def catch_up(self) -> bool:
        """Take in what other processes have stored, and say if there was any. Needs the lock."""
        store = self.database.store
        reading = await self.database.read(read_table, store, self.id, self.state)
        if reading is None:
            self.deleted = True
            for feed in self.feeds:
                feed.end(no_table())
            raise no_table()
        moved_on = reading.state is not self.state
        changed = moved_on or reading.access != self._access
        self.state = reading.state
        self._take_access(reading)
        if moved_on:
            self._announce(reading.events)
        return changed

    async def commit(
        self, step: Step, *, token: str | None = None, retry: Retry | None = None
    ) -> Update | None:
        """Store a step and then announce it. None if it lost to another writer. Needs the lock."""
        change = change_of(self.id, self.state, step, token=token, retry=retry)
        if not await self.database.append(change):
            return None
        self.state = step.state
        if change.credential:
            self._seats_by_digest[change.credential.digest] = change.credential.seat
        if change.unseated:
            self._admit(self._seats_by_digest)
        return self._announce(step.events)

    def _take_access(self, reading: Reading) -> None:
        self._access = reading.access
        self.links = reading.links
        self._admit(reading.seats_by_digest)

    def _admit(self, seats_by_digest: dict[str, str]) -> None:
        """From now on only these tokens count, and only for seats that are at the table."""
        self._seats_by_digest = {
            token: seat for token, seat in seats_by_digest.items() if self.has_seat(seat)
        }
        self._seats_by_digest[digest(self.links.watch)] = SPECTATOR
        for feed in self.feeds:
            if feed.token_digest not in self._seats_by_digest:
                feed.end(no_seat())

    def _announce(self, events: Sequence[Logged]) -> Update:
        self._recent = (*self._recent, *events)[-RECENT_EVENTS:]
        update = Update(self.state, events, self._recent)
        for feed in self.feeds:
            feed.put(update)
        return update
