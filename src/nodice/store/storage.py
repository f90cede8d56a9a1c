"""A database as a whole: opened, watched, copied and closed."""

import logging
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Self

from sqlalchemy import Connection, Engine, select

from nodice.store.copies import copies_folder, keep_dated_copy
from nodice.store.engines import connect, in_memory, sqlite_file
from nodice.store.files import WriteLock, check_pages, set_stray_log_aside
from nodice.store.live_file import LiveFile
from nodice.store.notifications import Notifications
from nodice.store.troubles import Trouble, explained
from nodice.store.upgrade import upgrade

logger = logging.getLogger(__name__)


class Storage:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._path = sqlite_file(engine)
        self._notifications = None if engine.name == "sqlite" else Notifications(engine)
        self._write_lock = WriteLock(self._path) if self._path else None
        self._live: LiveFile | None = None
        self._copied = False

    @classmethod
    def open(cls, address: str, *, create: bool = True, check: bool = False) -> Self:
        """Open a path or URL and bring it up to date. `check` first looks for damage."""
        store = cls(connect(address, create=create))
        try:
            with explained(store._path):
                if store._path:
                    set_stray_log_aside(store._path)
                    if check:
                        check_pages(store._path)
                upgrade(store._engine)
        except BaseException:
            store.close()
            raise
        return store

    @classmethod
    def in_memory(cls, most_bytes: int) -> Self:
        """An empty database that touches no disk. No worker can open it."""
        store = cls(in_memory(most_bytes))
        upgrade(store._engine)
        return store

    @classmethod
    def _reopened(cls, address: str) -> Self:
        store = cls(connect(address, create=False))
        weakref.finalize(store, store._engine.dispose)
        if store._write_lock:
            weakref.finalize(store, store._write_lock.close)
        return store

    def __reduce__(self) -> tuple[Callable[[str], Self], tuple[str]]:
        """A store that is sent to a worker is opened there, for as long as it is used."""
        if self._live:
            self._live.check()
        url = self._engine.url.render_as_string(hide_password=False)
        return self._reopened, (str(self._path or url),)

    def __str__(self) -> str:
        """Where the tables are, without any password."""
        return str(self._path or "PostgreSQL")

    @property
    def copies_folder(self) -> Path:
        from platformdirs import user_data_path

        return copies_folder(self._path or user_data_path("nodice", appauthor=False) / "postgresql")

    def watch(self, changed: Callable[[str], object], save_memory: Callable[[], None]) -> None:
        """For a server. Both are called from threads.

        `changed` gets the tables that other servers change. `save_memory` is called if the
        database is lost, and what the server holds is all that is left.
        """
        if self._notifications:
            self._notifications.listen(changed)
        if self._path and self._write_lock:
            with explained(self._path):
                self._live = LiveFile(self._path, self._write_lock, save_memory)

    def check(self) -> None:
        """Raise Trouble if the database cannot be used now."""
        with self.reading() as connection:
            connection.execute(select(1))

    def tidy(self) -> None:
        """For a server to call each second."""
        if self._live:
            self._live.tidy()

    def keep_copy(self) -> None:
        """Today's copy of a watched file. Play goes on without it, so a failure is only logged."""
        if not (self._live and self._path):
            return
        with suppress(Trouble):  # a file that is lost has been logged already
            self._live.check()
            try:
                self._copied |= keep_dated_copy(self._path, follows=self._copied)
            except (Trouble, OSError) as error:
                logger.warning("Today's copy of the database could not be made. %s", error)

    def close(self) -> None:
        self.keep_copy()
        if self._notifications:
            self._notifications.close()
        self._engine.dispose()
        if self._live:
            self._live.close()
            self._live = None
        if self._write_lock:
            self._write_lock.close()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """For questions alone. It waits for no writer."""
        if live := self._live:
            live.check()
        with explained(self._path), self._engine.connect() as connection:
            yield connection
            connection.commit()  # a rollback makes psycopg forget its prepared statements

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """For a change. All other writers wait, so ask the store nothing else meanwhile."""
        lock = self._write_lock.held() if self._write_lock else nullcontext()
        with self.reading() as connection, lock:
            try:
                yield connection
                connection.commit()
            finally:
                connection.rollback()  # of what failed, before the next writer comes
        if live := self._live:
            live.check(written=True)

    def _announce(self, connection: Connection, table_ids: Sequence[str]) -> None:
        if self._notifications:
            self._notifications.send(connection, table_ids)
