"""Connecting to each kind of database, with the settings that make a commit last."""

import os
from pathlib import Path

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError

from nodice.errors import Malformed
from nodice.store.troubles import Trouble

LOCK_WAIT_SECONDS = 3

_SQLITE_PRAGMAS = (
    "foreign_keys = ON",
    "synchronous = FULL",
    "fullfsync = ON",  # without it, macOS leaves a commit in the drive's cache
    "cache_size = -256",  # kilobytes for each connection; the system caches the file anyway
    "journal_size_limit = 8000000",
)

# Without these, a connection whose other end has vanished would be waited on for hours.
_POSTGRES_DEFAULTS = {
    "application_name": "nodice",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "20000",
}


def connect(address: str, *, create: bool) -> Engine:
    """An engine for the path of a SQLite file, or for a sqlite:// or postgresql:// URL."""
    if "://" not in address:
        return _sqlite(address, create)
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise _bad_address() from None
    if url.get_backend_name() == "sqlite":
        return _sqlite(url.database or "", create)
    if url.get_backend_name() in ("postgresql", "postgres"):
        return _postgres(url)
    raise _bad_address()


def sqlite_file(engine: Engine) -> Path | None:
    return Path(str(engine.url.database)) if engine.name == "sqlite" else None


def _bad_address() -> Malformed:
    return Malformed(
        "bad_database_address",
        "Give the database as the path of a file, or as postgresql://user:password@host/name.",
    )


def _sqlite(name: str, create: bool) -> Engine:
    if name in ("", ":memory:"):
        raise _bad_address()
    path = Path(name).expanduser().absolute()
    try:
        if create and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)  # it holds every hand and the order of every deck
        found = path.is_file()
    except OSError as error:
        reason = os.strerror(error.errno or 0).lower()
        raise Trouble("database_unreachable", f"Cannot open {path}: {reason}.") from None
    if path.is_dir():
        raise Trouble("database_unreachable", f"{path} is a folder. Name a file in it.")
    if not found:
        raise Trouble("database_unreachable", f"There is no database file at {path}.")
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": LOCK_WAIT_SECONDS},
        pool_use_lifo=True,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: DBAPIConnection, _record: object) -> None:
        for pragma in _SQLITE_PRAGMAS:
            connection.cursor().execute(f"PRAGMA {pragma}")

    return engine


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
