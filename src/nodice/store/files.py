"""A SQLite database as files on a disk: the database, and its write-ahead log beside it."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from nodice.store.troubles import trouble

LOCK_WAIT_SECONDS = 3
HEADER_BYTES = 100

_DURABLE = (
    "synchronous = FULL",
    "fullfsync = ON",  # without it, macOS leaves a commit in the drive's cache
    "cache_size = -256",  # kilobytes for each connection; the system caches the file anyway
    "journal_size_limit = 8000000",
    "foreign_keys = ON",
)


class Header(NamedTuple):
    """What the file itself says, whatever its log may hold. See sqlite.org/fileformat.html."""

    has_log: bool
    user_version: int

    @classmethod
    def of(cls, start: bytes) -> "Header":
        return cls(start[18:20] == b"\2\2", int.from_bytes(start[60:64]))


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def index_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-shm")


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def open_file(
    path: Path, mode: Literal["ro", "rw"] = "rw", wait: float = LOCK_WAIT_SECONDS
) -> sqlite3.Connection:
    """A connection whose commits last. It never makes a file where one has gone missing."""
    # With no host in it, or SQLite would refuse the address of a Windows share.
    uri = path.as_uri().replace("file://", "file:////", 1 if path.drive[:2] == "\\\\" else 0)
    connection = sqlite3.connect(f"{uri}?mode={mode}", wait, uri=True, check_same_thread=False)
    try:
        for pragma in _DURABLE:
            connection.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


class WriteLock:
    """Held for each write and each checkpoint, in whichever process.

    SQLite before 3.51.3 can damage a file if one connection commits while another checkpoints,
    and its own locks allow that. This one is SQLite's lock on an empty file beside the database.
    """

    def __init__(self, path: Path) -> None:
        self._path = path.with_name(f"{path.name}-lock")
        self._log = log_of(path)
        self._among_threads = threading.Lock()
        self._connection: sqlite3.Connection | None = None

    @contextmanager
    def held(self) -> Iterator[None]:
        with self._among_threads:
            if self._connection is None:
                self._connection = sqlite3.connect(
                    self._path, LOCK_WAIT_SECONDS, check_same_thread=False
                )
                self._connection.execute("PRAGMA journal_mode = MEMORY")
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                yield
            finally:
                self._connection.rollback()

    def close(self) -> None:
        """Call it after closing the database, whose log is gone if nobody else has it open."""
        if self._connection:
            self._connection.close()
            self._connection = None
            if not self._log.exists():
                with suppress(OSError):
                    self._path.unlink()


def open_to_read(path: Path) -> sqlite3.Connection:
    """A connection that leaves the files as they are.

    One that may write folds the log into the file as it closes. One that may not, cannot clear
    away the empty log that it makes.
    """
    return open_file(path, "ro" if size_of(log_of(path)) or not os.access(path, os.W_OK) else "rw")


def check_pages(path: Path) -> None:
    """Read the file through, so that damage is found before anything is written to it."""
    with closing(open_to_read(path)) as connection:
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise trouble("database_damaged")


def set_stray_log_aside(path: Path) -> None:
    """Keep SQLite from laying another database's log over a copy that was put back by hand."""
    log = log_of(path)
    if size_of(log):
        with suppress(OSError):
            with path.open("rb") as file:
                start = file.read(HEADER_BYTES)
            if start.startswith(b"SQLite format 3") and not Header.of(start).has_log:
                log.replace(log.with_name(f"{log.name}.stray"))


@contextmanager
def unfinished_copy(source: sqlite3.Connection, target: Path) -> Iterator[Path]:
    """One file with all that `source` sees, its log included. It is gone unless it is finished."""
    part = target.with_name(f"{target.name}.{os.getpid()}.part")
    part.unlink(missing_ok=True)
    part.touch(0o600)  # it holds every hand and the order of every deck
    try:
        source.execute("VACUUM INTO ?", [str(part)])
        with part.open("rb+") as file:
            os.fsync(file.fileno())
        yield part
    finally:
        part.unlink(missing_ok=True)


def finish_copy(part: Path, target: Path) -> None:
    part.replace(target)
    _sync_folder(target.parent)


def write_copy(source: sqlite3.Connection, target: Path) -> None:
    """It appears whole or not at all."""
    with unfinished_copy(source, target) as part:
        finish_copy(part, target)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows opens no folders
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
