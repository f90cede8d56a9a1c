"""The store, as the event loop uses it: off the loop, and with commits grouped."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import TypeVar, TypeVarTuple

from nodice import workers
from nodice.store import Change, Store

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Database:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._readers = ThreadPoolExecutor(3, "reader")
        self._writer = ThreadPoolExecutor(1, "writer")
        self._waiting: list[tuple[Change, asyncio.Future[bool]]] = []
        self._committing: asyncio.Task[None] | None = None

    async def read(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """`work` sees the caller's context, and so words things in the reader's language."""
        run = partial(copy_context().run, work, *args)
        return await asyncio.get_running_loop().run_in_executor(self._readers, run)

    async def write(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """Writes take turns here, rather than at SQLite's lock, where they would sleep and poll."""
        return await asyncio.get_running_loop().run_in_executor(self._writer, work, *args)

    async def append(self, change: Change) -> bool:
        """Return once `change` is on disk, or False if another change took its place.

        Changes that arrive during one commit share the next, so a busy server waits for the disk
        no more often than a quiet one, and a quiet one never waits for company.
        """
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((change, stored))
        if self._committing is None:
            self._committing = asyncio.create_task(self._commit())
        return await asyncio.shield(stored)

    def close(self) -> None:
        workers.stop()
        self._readers.shutdown(cancel_futures=True)
        self._writer.shutdown()

    async def _commit(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, []
            try:
                outcomes = await self.write(self.store.append, [change for change, _ in group])
            except Exception as error:
                for _, stored in group:
                    stored.set_exception(error)
            else:
                for (_, stored), outcome in zip(group, outcomes, strict=True):
                    stored.set_result(outcome)
        self._committing = None
