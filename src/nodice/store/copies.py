"""Whole copies of a SQLite database: taken on request or by date, and put back."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from nodice.errors import Illegal
from nodice.store.files import (
    check_pages,
    index_of,
    log_of,
    open_file,
    open_to_read,
    write_copy,
)
from nodice.store.troubles import explained, trouble
from nodice.store.upgrade import is_known

DATED_COPIES = 10
_DATED = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].sqlite"


def copies_folder(path: Path) -> Path:
    return path.with_name(f"{path.name}.copies")


def rescue_of(path: Path) -> Path:
    """Where a server saves a database whose file was taken from under it."""
    return path.with_name(f"{path.name}.rescued")


def dated_copies(path: Path) -> list[Path]:
    """The latest is last."""
    return sorted(copies_folder(path).glob(_DATED))


def check_copy(path: Path) -> int:
    """How many tables a file holds. Raises Trouble unless it is a sound database of ours."""
    with explained():
        check_pages(path)
        with closing(open_to_read(path)) as connection:
            names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if not {"alembic_version", "tables", "entries"} <= names:
                raise trouble("database_not_ours")
            revisions = connection.execute("SELECT version_num FROM alembic_version")
            if not all(is_known(revision) for (revision,) in revisions):
                raise trouble("database_too_new")
            return _count_tables(connection)


def back_up(path: Path, target: Path) -> None:
    """Others may be writing meanwhile."""
    with explained(), closing(open_to_read(path)) as connection:
        write_copy(connection, target)


def keep_dated_copy(path: Path, *, renew: bool = False) -> None:
    """Take today's copy if there is none, or with `renew`, and drop the oldest.

    A database that is empty or unchanged is not copied, so it pushes out no copy that matters.
    """
    folder, copies = copies_folder(path), dated_copies(path)
    today = folder / time.strftime("%Y-%m-%d.sqlite")
    if today in copies and not renew:
        return
    with explained(), closing(open_to_read(path)) as connection:
        if not _count_tables(connection) or (copies and _holds_the_same(copies[-1], connection)):
            return
        folder.mkdir(0o700, exist_ok=True)
        write_copy(connection, today)
    earlier = [copy for copy in copies if copy != today]
    unfinished = [part for part in folder.glob("*.part") if not part.name.startswith(today.name)]
    for old in (*earlier[: 1 - DATED_COPIES], *unfinished):
        old.unlink(missing_ok=True)


def restore(copy: Path, path: Path) -> Path | None:
    """Put a checked copy at `path`. Gives where the database that was there is now kept."""
    check_unused(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    incoming = path.with_name(f"{path.name}.incoming")
    back_up(copy, incoming)
    try:
        kept = put_away(path, "replaced") if path.exists() else None
        for leftover in (log_of(path), index_of(path)):
            leftover.unlink(missing_ok=True)
        incoming.replace(path)
    finally:
        incoming.unlink(missing_ok=True)
    return kept


def put_away(file: Path, why: str, *, beside: Path | None = None) -> Path:
    """Move a database and its log to the folder of copies, under a name that is never pruned."""
    folder = copies_folder(beside or file)
    folder.mkdir(0o700, exist_ok=True)
    name, number = time.strftime(f"{why}-%Y-%m-%d-%H%M%S"), 1
    kept = folder / f"{name}.sqlite"
    while kept.exists():
        number += 1
        kept = folder / f"{name}-{number}.sqlite"
    file.rename(kept)
    with suppress(FileNotFoundError):
        log_of(file).rename(log_of(kept))
    return kept


def check_unused(path: Path) -> None:
    """Every open connection to a database with a log holds a lock on it, even while idle."""
    try:
        with closing(open_file(path, wait=0)) as connection:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        # A file that is missing or damaged is what a restore is for.
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise Illegal(
                "database_in_use", f"No Dice or another program has {path} open. Stop it first."
            ) from None


def _count_tables(connection: sqlite3.Connection) -> int:
    return int(connection.execute("SELECT count(*) FROM tables").fetchone()[0])


def _holds_the_same(copy: Path, connection: sqlite3.Connection) -> bool:
    how_far = (
        "SELECT id, access, (SELECT version || ' ' || at FROM entries WHERE table_id = id"
        " ORDER BY version DESC LIMIT 1) FROM tables ORDER BY id"
    )
    ours = connection.execute(how_far).fetchall()
    with suppress(sqlite3.Error), closing(open_file(copy, "ro")) as other:
        return other.execute(how_far).fetchall() == ours
    return False
