"""Which tables are in memory: opened on demand, told of news, and closed when idle."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from nodice.errors import Refusal
from nodice.service.database import Database
from nodice.service.loading import load_table
from nodice.service.open_table import OpenTable
from nodice.service.recovery import recover
from nodice.service.refusals import no_table
from nodice.service.tokens import plausible
from nodice.store import Corruption

IDLE_SECONDS = 60
SWEEP_SECONDS = 1
CHORE_SECONDS = 300  # with the time that a copy takes, the latest is under ten minutes old

logger = logging.getLogger(__name__)


class OpenTables:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._store = database.store
        self._tables: dict[str, OpenTable] = {}
        self._stale: set[OpenTable] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        loop = asyncio.get_running_loop()
        self._store.watch(
            changed=lambda table_id: loop.call_soon_threadsafe(self._changed, table_id),
            save_memory=self._save_all,
        )
        self._keep(asyncio.create_task(for_ever(self.sweep, SWEEP_SECONDS)))
        self._keep(asyncio.create_task(for_ever(self._do_chores, CHORE_SECONDS)))

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def get(self, table_id: str, *, refresh: bool = True) -> OpenTable:
        table = self._tables.get(table_id)
        if table is None:
            table, refresh = await self._open(table_id), True
        table.used_at = time.monotonic()
        if refresh or table.deleted:
            await table.refresh()
        return table

    async def sweep(self, idle_seconds: float = IDLE_SECONDS) -> None:
        """Close idle tables, and find the changes to watched ones of which no notice came."""
        await self._database.write(self._store.tidy)
        long_ago = time.monotonic() - idle_seconds
        self._tables = {
            table_id: table
            for table_id, table in self._tables.items()
            if table.feeds or table.used_at > long_ago or table.lock.locked()
        }
        if watched := {table: table.revision for table in self._tables.values() if table.feeds}:
            ids = [table.id for table in watched]
            revisions = await self._database.read(self._store.revisions, ids)
            for table, before in watched.items():
                # One that is being played finds out by itself, when it next commits.
                at_rest = table.revision == before and not table.lock.locked()
                if at_rest and revisions.get(table.id) != before:
                    self._changed(table.id)

    async def _do_chores(self) -> None:
        await self._database.read(self._store.keep_copy)
        await self._database.read(self._store.clear_leftovers)

    def _save_all(self) -> None:
        for table in list(self._tables.values()):
            if not table.deleted:
                table.save()

    async def _open(self, table_id: str) -> OpenTable:
        if not plausible(table_id):
            raise no_table()
        try:
            loaded = await self._database.read(load_table, self._store, table_id)
        except Corruption:
            await self._database.read(recover, self._store, table_id)
            loaded = await self._database.read(load_table, self._store, table_id)
        if loaded is None:
            raise no_table()
        return self._tables.setdefault(table_id, OpenTable(self._database, table_id, loaded))

    def _changed(self, table_id: str) -> None:
        table = self._tables.get(table_id)
        # A table that nobody watches catches up when it is next asked for.
        if table and table.feeds and table not in self._stale:
            self._stale.add(table)
            self._keep(asyncio.create_task(self._catch_up(table)))

    async def _catch_up(self, table: OpenTable) -> None:
        async with table.lock:
            self._stale.remove(table)
            with suppress(Refusal):  # deleted, or left for the next sweep
                await table.catch_up()

    def _keep(self, task: asyncio.Task[None]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


async def for_ever(work: Callable[[], Awaitable[None]], seconds: float) -> None:
    """No failure ends it. One is logged when it begins, and not at each try."""
    failing = False
    while True:
        try:
            await work()
            failing = False
        except Exception as error:
            if not failing:
                logger.warning("%s", error, exc_info=not isinstance(error, Refusal))
            failing = True
        await asyncio.sleep(seconds)
