"""All that someone can do at a table once they have shown a token."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import orjson

from nodice.errors import Forbidden, Illegal, Malformed, Refusal
from nodice.messages import _
from nodice.rules.base import GM_ONLY, READ_ONLY
from nodice.rules.views.previews import Preview
from nodice.rules.views.turns import Turn
from nodice.service.long_work import beside_the_loop
from nodice.service.open_table import OpenTable
from nodice.service.refusals import NotFound, TooMany, no_seat
from nodice.service.serialization import Retry, events_of, state_at
from nodice.service.tokens import digest
from nodice.service.updates import Feed, Update
from nodice.store import DamagedEntry, Links, Trouble, trouble
from nodice.table import (
    GM,
    SPECTATOR,
    Step,
    TableState,
    TableView,
    Views,
    act,
    wants_earlier,
)

MAX_FEEDS_A_SEAT = 30
MAX_SPECTATOR_FEEDS = 200
LONG_REQUEST = 50_000
"""Bytes. About so many take the rules five milliseconds."""


class Visit:
    """One seat's dealings with a table, for the length of a request or a socket."""

    def __init__(self, table: OpenTable, token_digest: str) -> None:
        self.table = table
        self.database = table.database
        self._store = table.database.store
        self._token_digest = token_digest
        self.table_id = table.id
        self.seat = self._check_token()

    @property
    def state(self) -> TableState:
        """With every secret in it. A seat is only ever given a view."""
        return self.table.state

    def view(self) -> TableView:
        return self.table.now().view(self._check_token())

    def preview(self, body: Mapping[str, Any]) -> Preview:
        return self.table.now().views.preview(self._check_token(), body)

    def turn(self, creature: str) -> Turn:
        return self.table.now().views.turn(self._check_token(), creature)

    @contextmanager
    def follow(self, after: int | None = None) -> Iterator[Feed]:
        """The table as it stands, with recent events since `after`, and then each change."""
        feeds = self.table.feeds
        limit = MAX_SPECTATOR_FEEDS if self.seat == SPECTATOR else MAX_FEEDS_A_SEAT
        if sum(feed.seat == self.seat for feed in feeds) >= limit:
            why = _("This seat is open in {count} places. Close one.", count=limit)
            raise TooMany("too_many_sockets", why)
        feed = Feed(self._check_token(), self._token_digest, self.table.now)
        feed.put(self.table.now(after))
        feeds.add(feed)
        try:
            yield feed
        finally:
            feeds.remove(feed)

    async def act(
        self, body: Mapping[str, Any], retry_key: str | None = None, *, with_view: bool = True
    ) -> bytes:
        """Take an action, and once it is stored give `{"version", "events", "view"}` as JSON."""
        if self.seat == SPECTATOR:
            raise Forbidden(*READ_ONLY)
        retry, request = None, orjson.dumps(body, option=orjson.OPT_SORT_KEYS)
        if retry_key is not None:
            retry = Retry(digest(f"{self.seat} {retry_key}"), digest(request))
        async with self.table.lock:
            update = await self._act(body, retry, long=len(request) > LONG_REQUEST)
        # Someone who has just left is shown what anyone may see.
        seat = self.seat if self.table.has_seat(self.seat) else SPECTATOR
        if with_view:
            return update.message(seat)
        return orjson.dumps({"version": update.version, "events": update.events(seat)})

    async def _act(self, body: Mapping[str, Any], retry: Retry | None, *, long: bool) -> Update:
        # An action is tried on what is in memory. Only a failure is worth a look at the database,
        # which may show that this is a repeat, or that another process has moved the table on.
        setbacks = self.table.setbacks
        self._check_token()
        while True:
            failure: Refusal
            try:
                step = await self._step(body, long=long)
                if update := await self.table.commit(step, retry=retry):
                    return update
                failure = trouble("database_damaged")  # unless one of those two explains it
            except Trouble:
                raise
            except Refusal as refusal:
                failure = refusal
            changed = await self.table.catch_up()
            if self.table.setbacks != setbacks:
                raise trouble("database_behind")
            self._check_token()
            if retry and (first_answer := await self._first_answer(retry)):
                return first_answer
            if not changed:
                raise failure

    async def _step(self, body: Mapping[str, Any], *, long: bool) -> Step:
        state, earlier = self.table.state, None
        if state.undo_to is not None and wants_earlier(state, self.seat, body):
            earlier = await self.database.read(self._state_at, state.undo_to)
        work = partial(act, state, self.seat, body, earlier)
        if not long:
            return work()
        step = await beside_the_loop(work)
        # What has been added is listed here, and kept, or else the loop would have to list it.
        await beside_the_loop(partial(Views(step.state).of, GM))
        return step

    async def _first_answer(self, retry: Retry) -> Update | None:
        entry = await self.database.read(self._store.entry_with_key, self.table_id, retry.key)
        if entry is None:
            return None
        if isinstance(entry, DamagedEntry):
            raise trouble("database_damaged")
        if entry.request_digest != retry.request_digest:
            why = _("This Idempotency-Key was used for another action. Use a new one.")
            raise Malformed("key_reused", why)
        state = await self.database.read(self._state_at, entry.version)
        return Update(Views(state), events_of([entry], state.names))

    def _state_at(self, version: int) -> TableState:
        stored = state_at(self._store, self.table_id, version, self.table.stored)
        if stored is None:
            raise Illegal("beyond_backup", _("The backup of this table reaches no further back."))
        return stored.state

    # For the GM alone

    def links(self) -> Links:
        self.check_gm()
        return self.table.links

    async def delete(self) -> None:
        self.check_gm()
        await asyncio.to_thread(self._store.delete, self.table_id)  # in slices, beside the writer
        with suppress(NotFound):
            await self.table.refresh()

    def check_gm(self) -> None:
        if self._check_token() != GM:
            raise Forbidden(*GM_ONLY)

    def _check_token(self) -> str:
        seat = self.table.seat_of(self._token_digest)
        if seat is None:
            raise no_seat()
        return seat
