"""A SQLite file under a running server.

SQLite goes on writing to a file that has been deleted, and mixes its pages into one that has been
copied over it. So the file is looked at before each transaction, and again after each commit.
"""

import logging
import os
import secrets
import sqlite3
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from nodice.store.copies import rescue_of
from nodice.store.files import (
    HEADER_BYTES,
    Header,
    WriteLock,
    index_of,
    log_of,
    open_file,
    size_of,
    write_copy,
)
from nodice.store.troubles import trouble

_MARKS = 2**30
_MARKS_AT_ONCE = 2_000_000

logger = logging.getLogger(__name__)


class LiveFile:
    """`save_memory` is called, from any thread, if what the file held can no longer be read."""

    def __init__(self, path: Path, writing: WriteLock, save_memory: Callable[[], None]) -> None:
        self._path = path
        self._writing = writing
        self._save_memory = save_memory
        self._lock = threading.Lock()
        self._lost = False
        self._written = False
        self._connection = open_file(path, wait=0)
        self._mark()
        self._fold_log_in()
        # Kept open, since closing any handle on a file drops all of this process's locks on it.
        self._file = path.open("rb", buffering=0)
        self._header = self._read_header()
        watched = [path, log_of(path)] if self._header.has_log else [path]
        if sys.platform == "win32":  # an open file goes only with its disk, so one tells of both
            watched = watched[-1:]
        self._identities = {str(each): each.stat() for each in watched}

    def check(self, *, written: bool = False) -> None:
        """Raise Trouble if the file is not, or once was not, the one that was opened."""
        with self._lock:
            self._written |= written
            if not self._lost:
                self._look()
            if self._lost:
                raise trouble("database_moved")

    def tidy(self) -> None:
        """Call each second. In a lull the log is emptied, so that the file alone is whole."""
        self.check()
        with self._lock:
            if self._written:
                self._written = False
                self._mark()
            elif size_of(log_of(self._path)):
                self._mark()  # a worker or a command may have written
                self._fold_log_in()

    def close(self) -> None:
        self._connection.close()
        self._file.close()

    def _look(self) -> None:
        before, self._header = self._header, self._read_header()
        moved_on = (self._header.user_version - before.user_version) % _MARKS
        if self._header.has_log != before.has_log or (
            before.user_version and moved_on > _MARKS_AT_ONCE
        ):
            self._lost = True
            logger.error("%s was overwritten. Stop No Dice and start it again.", self._path)
            self._drop_log()
            self._save_memory()
        elif not all(map(self._is_in_place, self._identities)):
            self._lost = True
            self._rescue()

    def _rescue(self) -> None:
        """The open connection still reads the file, wherever that has gone."""
        rescue = rescue_of(self._path)
        try:
            rescue.parent.mkdir(parents=True, exist_ok=True)
            write_copy(self._connection, rescue)
        except (OSError, sqlite3.Error) as error:
            logger.error("%s is gone, and no copy could be made: %s.", self._path, error)
            self._save_memory()
            return
        logger.error(
            "%s was deleted, moved or replaced. All of it is saved in %s. "
            "Stop No Dice and start it again.",
            self._path,
            rescue,
        )
        self._fold_log_in()
        if not self._is_in_place(str(self._path)):
            self._drop_log()

    def _drop_log(self) -> None:
        """Our log must never be laid over the file that is there now."""
        log = log_of(self._path)
        if self._is_in_place(str(log)):
            with suppress(OSError):
                os.truncate(log, 0)
                log.unlink()
                index_of(self._path).unlink()

    def _is_in_place(self, name: str) -> bool:
        try:
            return os.path.samestat(os.stat(name), self._identities[name])  # noqa: PTH116
        except (OSError, KeyError):
            return False

    def _read_header(self) -> Header:
        try:
            self._file.seek(0)
            return Header.of(self._file.read(HEADER_BYTES))
        except OSError:  # the disk has gone, which SQLite will report
            return self._header

    def _mark(self) -> None:
        """Count on from a random start. An earlier copy, or another database, is out of step."""
        # If it is busy or full, this is left for the next time.
        with suppress(sqlite3.Error), self._writing.held(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            (mark,) = self._connection.execute("PRAGMA user_version").fetchone()
            mark = (mark or secrets.randbelow(_MARKS)) % _MARKS + 1
            self._connection.execute(f"PRAGMA user_version = {mark}")

    def _fold_log_in(self) -> None:
        with suppress(sqlite3.Error), self._writing.held():
            self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
