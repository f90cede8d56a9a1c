"""A table that is in use, held in memory and kept level with the database."""

import asyncio
import time
from collections.abc import Sequence
from functools import partial

from nodice.errors import Refusal
from nodice.service.backup import save_from_memory
from nodice.service.database import Database
from nodice.service.loading import Known, Loaded, load_table, most_recent
from nodice.service.long_work import beside_the_loop
from nodice.service.refusals import no_seat, no_table
from nodice.service.serialization import Retry, Stored, change_of
from nodice.service.tokens import digest
from nodice.service.updates import Feed, SharedJson, Update
from nodice.store import Revision, RosterMark, trouble
from nodice.table import GM, SPECTATOR, Logged, Step, TableState, Views, in_hindsight


class OpenTable:
    """Hold `lock` from loaded `state` until the change that follows from it is stored."""

    stored: Stored
    revision: Revision

    def __init__(self, database: Database, table_id: str, loaded: Loaded) -> None:
        self.id = table_id
        self.database = database
        self.lock = asyncio.Lock()
        self.feeds: set[Feed] = set()
        self.used_at = time.monotonic()
        self.setbacks = 0  # how often the database has been found behind memory
        self._recent = loaded.events
        self._views = Views(loaded.stored.state)
        self._shared_json = SharedJson()
        self._take(loaded)

    @property
    def state(self) -> TableState:
        return self.stored.state

    def seat_of(self, token_digest: str) -> str | None:
        return None if self.deleted else self._seats_by_digest.get(token_digest)

    def has_seat(self, seat: str) -> bool:
        return seat == GM or any(seat == player.id for player in self.state.seats)

    def devices(self, seat: str) -> int:
        """How many tokens hold a seat."""
        return sum(seat == held for held in self._seats_by_digest.values())

    def now(self, after: int | None = None) -> Update:
        """The table as it stands, with such events since version `after` as are still recent."""
        recent = in_hindsight(self._recent)
        missed = [] if after is None else [e for e in recent if e.version > after]
        return Update(self._views, missed, recent)

    async def refresh(self) -> None:
        """Catch up if need be, without waiting for the lock if not."""
        before = self.revision
        stored = await self.database.read(self.database.store.revision, self.id)
        if stored not in (before, self.revision):
            async with self.lock:
                await self.catch_up()

    async def catch_up(self) -> bool:
        """Take in what others have stored, and say if there was any. Needs the lock."""
        known = Known(self.stored, self.revision)
        loaded = await self.database.read(load_table, self.database.store, self.id, known)
        if loaded is None:
            self.deleted = True
            self._end_feeds(no_table())
            raise no_table()
        if not loaded.follows:
            # The database has been put back, and it is what counts. Pages start afresh.
            await self.database.read(self.save)
            self._end_feeds(trouble("database_behind"))
            self._recent, self._views = loaded.events, Views(loaded.stored.state)
            self.setbacks += 1
        self._take(loaded)
        if loaded.follows and loaded.stored is not known.stored:
            self._announce(loaded.events)
        return loaded.revision != known.revision

    async def commit(
        self, step: Step, *, token: str | None = None, retry: Retry | None = None
    ) -> Update | None:
        """Store a step and then announce it. Needs the lock.

        None if the database is not where memory is: it may be ahead, or have other tokens.
        """
        work = partial(
            change_of, self.id, self.stored, step, after=self.revision, token=token, retry=retry
        )
        change = work() if step.state.roster is self.state.roster else await beside_the_loop(work)
        if not await self.database.append(change):
            return None
        entry, roster = change.entry, self.stored.roster
        if change.roster is not None:
            roster = RosterMark(entry.version, change.roster_edits, entry.format)
        self.stored = Stored(step.state, roster)
        self.revision = Revision(entry.version, self.revision.access, entry.stamp)
        if change.credential:
            self._seats_by_digest[change.credential.digest] = change.credential.seat
        if change.unseated:
            self._admit(self._seats_by_digest)
        return self._announce(step.events)

    def save(self) -> None:
        """Write down what memory has and the database has lost. It blocks."""
        save_from_memory(self.database.store.copies_folder, self.id, self.state, self._recent)

    def _take(self, loaded: Loaded) -> None:
        self.stored = loaded.stored
        self.revision = loaded.revision
        self.links = loaded.links
        self.deleted = False
        self._admit(loaded.seats_by_digest)

    def _admit(self, seats_by_digest: dict[str, str]) -> None:
        """From now on only these tokens count, and only for seats that are at the table."""
        self._seats_by_digest = {
            token: seat for token, seat in seats_by_digest.items() if self.has_seat(seat)
        }
        self._seats_by_digest[digest(self.links.watch)] = SPECTATOR
        for feed in self.feeds:
            if feed.token_digest not in self._seats_by_digest:
                feed.end(no_seat())

    def _end_feeds(self, reason: Refusal) -> None:
        for feed in self.feeds:
            feed.end(reason)

    def _announce(self, events: Sequence[Logged]) -> Update:
        self._recent = most_recent((*self._recent, *events))
        self._views = Views(self.state, self._views)
        recent = in_hindsight(self._recent)
        update = Update(self._views, in_hindsight(events), recent, self._shared_json)
        for feed in self.feeds:
            feed.put(update)
        return update
