"""Whether all in a SQLite database can still be read. It may be of any revision that we know."""

import sqlite3
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from nodice.store import packing
from nodice.store.files import open_to_read
from nodice.store.troubles import Corruption, explained, trouble
from nodice.store.upgrade import is_known


class Findings(NamedTuple):
    tables: int
    damaged: list[str]  # the names of those of which something cannot be read


def examine(path: Path) -> Findings:
    """Raises Trouble if the file is no database of ours, or is damaged as a whole."""
    with explained(path), closing(open_to_read(path)) as connection:
        connection.execute("BEGIN")  # a server may be writing
        if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise trouble("database_damaged")
        names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if not {"alembic_version", "tables", "entries"} <= names:
            raise trouble("database_not_ours")
        revisions = connection.execute("SELECT version_num FROM alembic_version")
        if not all(is_known(revision) for (revision,) in revisions):
            raise trouble("database_too_new")
        connection.row_factory = sqlite3.Row
        rows = map(dict, connection.execute("SELECT * FROM tables").fetchall())
        tables = [row for row in rows if not row.get("hidden_at")]
        damaged = []
        for table in tables:
            try:
                _read_through(connection, table["id"])
            except Corruption:
                damaged.append(table["name"])
        return Findings(len(tables), damaged)


def _read_through(connection: sqlite3.Connection, table_id: str) -> None:
    def rows_of(part: str) -> sqlite3.Cursor:
        query = f"SELECT * FROM {part} WHERE table_id = ? ORDER BY version"
        return connection.execute(query, [table_id])

    @lru_cache(maxsize=1)
    def base_at(version: int) -> packing.Base:
        query = "SELECT state FROM bases WHERE table_id = ? AND version = ?"
        found = connection.execute(query, [table_id, version]).fetchone()
        return packing.Base.unpacked(version, found and found["state"])

    state = roster = None
    for version, row in enumerate(map(dict, rows_of("entries")), 1):
        if packing.unpack_entry(row).version != version:
            raise trouble("database_damaged")
        if (state := row["state"]) is not None:
            packing.unpack_state(state, base_at(row["base"]) if row.get("base") else None)
    for row in rows_of("rosters"):
        roster = packing.unpack_alone(row["roster"])
    if state is None or roster is None:
        raise trouble("database_damaged")
