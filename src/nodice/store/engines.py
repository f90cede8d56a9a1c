"""Connecting to each kind of database, with the settings that make a commit last."""

import errno
import os
import sqlite3
from pathlib import Path

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError
from sqlalchemy.pool import QueuePool

from nodice.errors import Malformed
from nodice.paths import with_home
from nodice.store.files import LOCK_WAIT_SECONDS, open_file
from nodice.store.troubles import Trouble

_POSTGRES_DEFAULTS = {
    "application_name": "nodice",
    "client_encoding": "utf8",  # or a SQL_ASCII database would give bytes for text
    # Without these, a connection whose other end has vanished would be waited on for hours.
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "20000",
}


def connect(address: str, *, create: bool) -> Engine:
    """An engine for the path of a SQLite file, or for a sqlite:// or postgresql:// URL."""
    path = file_at(address)
    return _sqlite(path, create) if path else _postgres(make_url(address))


def file_at(address: str) -> Path | None:
    """The SQLite file that an address names, or None if it names a PostgreSQL database."""
    if "://" in address:
        try:
            url = make_url(address)
        except (ArgumentError, ValueError):
            raise _bad_address() from None
        if url.get_backend_name() in ("postgresql", "postgres"):
            return None
        if url.get_backend_name() != "sqlite":
            raise _bad_address()
        address = url.database or ""
    if address in ("", ":memory:"):
        raise _bad_address()
    # SQLite keeps the log beside the file itself, and not beside a link to it.
    return Path(os.path.realpath(with_home(address)))


def sqlite_file(engine: Engine) -> Path | None:
    return Path(engine.url.database) if engine.name == "sqlite" and engine.url.database else None


def in_memory(most_bytes: int) -> Engine:
    """Its one connection is the whole database, so threads take turns with it."""
    connection = sqlite3.connect(":memory:", check_same_thread=False)
    (page_size,) = connection.execute("PRAGMA page_size").fetchone()
    for pragma in ("foreign_keys = ON", f"max_page_count = {most_bytes // page_size}"):
        connection.execute(f"PRAGMA {pragma}")
    pool = QueuePool(lambda: connection, pool_size=1, max_overflow=0)  # type: ignore[arg-type]
    return create_engine("sqlite://", pool=pool, hide_parameters=True)


def _bad_address() -> Malformed:
    return Malformed(
        "bad_database_address",
        "Give the database as the path of a file, or as postgresql://user:password@host/name.",
    )


def _sqlite(path: Path, create: bool) -> Engine:
    try:
        if create and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)  # it holds every hand and the order of every deck
        found = path.is_file()
    except OSError as error:
        reason = os.strerror(error.errno or 0).lower()
        read_only = error.errno in (errno.EROFS, errno.EACCES)
        code = "database_read_only" if read_only else "database_unreachable"
        raise Trouble(code, f"Cannot open {path}: {reason}.") from None
    if path.is_dir():
        raise Trouble("database_unreachable", f"{path} is a folder. Name a file in it.")
    if not found:
        raise Trouble("database_unreachable", f"There is no database file at {path}.")
    return create_engine(
        URL.create("sqlite", database=str(path)),
        creator=lambda: open_file(path),
        pool_use_lifo=True,
        hide_parameters=True,
    )


def _postgres(url: URL) -> Engine:
    url = url.set(drivername="postgresql+psycopg", query={**_POSTGRES_DEFAULTS, **url.query})
    try:
        engine = create_engine(url, pool_pre_ping=True, hide_parameters=True)
    except ImportError:
        raise Trouble(
            "driver_missing",
            'PostgreSQL needs the extra "postgres": run pip install ".[postgres]" in the clone.',
        ) from None

    @event.listens_for(engine, "connect")
    def configure(connection: DBAPIConnection, _record: object) -> None:
        connection.cursor().execute(f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'")
        connection.commit()

    return engine
