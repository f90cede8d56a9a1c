"""Bringing a database to today's schema, or leaving it alone if that cannot be done safely."""

import time
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import Column, Connection, Engine, MetaData, String, Table, inspect, select
from sqlalchemy.exc import OperationalError

from nodice.store.engines import sqlite_file
from nodice.store.files import open_file, write_copy
from nodice.store.schema import REVISION, metadata
from nodice.store.troubles import trouble

MIGRATIONS = Path(__file__).with_name("migrations")
_UPGRADE_LOCK = 0x6E6F64696365  # any number will do that all our processes agree on

# Alembic's own record. Reading it ourselves spares each ordinary start the import of Alembic.
_stamp = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


def is_known(revision: str) -> bool:
    """Whether this version of No Dice can open a database of that revision."""
    return revision == "base" or any(
        script.name.startswith(f"{revision}_") for script in (MIGRATIONS / "versions").iterdir()
    )


def upgrade(engine: Engine) -> None:
    with engine.connect() as connection:
        if _revision(connection) != REVISION:
            _lock(connection)
            # Asked again, as another process may have done the work while we waited.
            revision = _revision(connection)
            if revision is None:
                _create(connection)
            elif revision != REVISION:
                _migrate(connection, revision)
            connection.commit()
        if engine.name == "sqlite":
            # This fails when another process is doing the same, which serves as well.
            with suppress(OperationalError):
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")


def _revision(connection: Connection) -> str | None:
    """None for an empty database, and "base" for one from before the first migration."""
    names = set(inspect(connection).get_table_names())
    if _stamp.name in names:
        return connection.scalar(select(_stamp.c.version_num)) or "base"
    # A PostgreSQL database may hold other people's tables, so long as no name clashes.
    if names if connection.engine.name == "sqlite" else names & metadata.tables.keys():
        raise trouble("database_not_ours")
    return None


def _lock(connection: Connection) -> None:
    if connection.engine.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_UPGRADE_LOCK})")


def _create(connection: Connection) -> None:
    metadata.create_all(connection)
    _stamp.create(connection)
    connection.execute(_stamp.insert().values(version_num=REVISION))


def _migrate(connection: Connection, revision: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    if not is_known(revision):
        raise trouble("database_too_new")
    _copy_aside(connection.engine)
    command.upgrade(config, "head")


def _copy_aside(engine: Engine) -> None:
    if path := sqlite_file(engine):
        copy = path.with_name(f"{path.name}.{time.strftime('%Y%m%d-%H%M%S')}.bak")
        with closing(open_file(path)) as reader:
            write_copy(reader, copy)
