"""Whole copies of a SQLite database: taken on request or by date, and put back."""

import logging
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from nodice.errors import Illegal
from nodice.messages import listed
from nodice.store.files import (
    finish_copy,
    index_of,
    log_of,
    open_file,
    open_to_read,
    unfinished_copy,
    write_copy,
)
from nodice.store.soundness import examine
from nodice.store.troubles import explained
from nodice.text import quoted

DATED_COPIES = 10
_DATE = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"
_HOW_FAR = """
    SELECT id, version, access, at FROM tables JOIN entries ON table_id = id
    AND version = (SELECT max(version) FROM entries WHERE table_id = id)
"""
_LATER_LINKS = (
    "UPDATE tables SET invite = ?1, watch = ?2, access = ?3 WHERE id = ?4 AND access < ?3"
)
_KEYS = {"credentials": "digest", "seat_codes": "digest", "channels": "webhook"}
"""What lets someone in, or lets play out."""

logger = logging.getLogger(__name__)


def copies_folder(path: Path) -> Path:
    return path.with_name(f"{path.name}.copies")


def rescue_of(path: Path) -> Path:
    """Where a server saves a database whose file was taken from under it."""
    return path.with_name(f"{path.name}.rescued")


def dated_copies(path: Path, *, damaged: bool = False) -> list[Path]:
    """Those that were sound when they were made, or the others. The latest is last."""
    return sorted(copies_folder(path).glob(_name_of(_DATE, damaged=damaged)))


def _name_of(date: str, *, damaged: bool) -> str:
    return f"{date}-damaged.sqlite" if damaged else f"{date}.sqlite"


def back_up(path: Path, target: Path) -> None:
    """Others may be writing meanwhile."""
    with explained(path), closing(open_to_read(path)) as connection:
        write_copy(connection, target)


def keep_dated_copy(path: Path, *, follows: bool = False) -> bool:
    """Take or renew today's copy, and drop the oldest. Says whether the next one `follows`.

    A database that is empty or unchanged is not copied, and copies with damage in them are kept
    apart, so neither pushes out a copy that matters. Unless the database is known to be one that
    `follows` from today's copy, it may be an older one or a new one, and that copy is spared too.
    """
    folder, date = copies_folder(path), time.strftime("%Y-%m-%d")
    latest = dated_copies(path)[-1:] + dated_copies(path, damaged=True)[-1:]
    with explained(path), closing(open_to_read(path)) as connection:
        ours = _how_far(connection)
        if not ours or ours in map(_how_far_in, latest):
            return bool(ours)
        folder.mkdir(0o700, exist_ok=True)
        with unfinished_copy(connection, folder / date) as part:
            damaged = examine(part).damaged
            today = folder / _name_of(date, damaged=bool(damaged))
            theirs = {} if follows or damaged else _how_far_in(today)
            if any(ours.get(table, ()) < far for table, far in theirs.items()):
                kept = put_away(today, "further", beside=path)
                logger.warning("Today's copy has play that the database lacks. It is now %s", kept)
            finish_copy(part, today)
    if damaged:
        names = listed([quoted(name) for name in damaged])
        logger.warning("A part of %s is damaged. The sound copies in %s are kept.", names, folder)
    unfinished = [part for part in folder.glob("*.part") if not part.name.startswith(date)]
    earlier = [copy for copy in dated_copies(path, damaged=bool(damaged)) if copy != today]
    for old in (*earlier[: 1 - DATED_COPIES], *unfinished):
        old.unlink(missing_ok=True)
    return not damaged


def restore(copy: Path, path: Path) -> Path | None:
    """Put a checked copy at `path`. Gives where the database that was there is now kept."""
    check_unused(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    incoming = path.with_name(f"{path.name}.incoming")
    back_up(copy, incoming)
    try:
        _keep_out(incoming, path)
        kept = put_away(path, "replaced") if path.exists() else None
        for leftover in (log_of(path), index_of(path)):
            leftover.unlink(missing_ok=True)
        incoming.replace(path)
    finally:
        incoming.unlink(missing_ok=True)
    return kept


def _keep_out(copy: Path, path: Path) -> None:
    """What has been revoked since the copy was made stays so, as far as `path` can still say."""
    with (
        suppress(sqlite3.Error),
        closing(open_to_read(path)) as now,
        closing(open_file(copy)) as then,
    ):
        then.isolation_level = None  # each statement lasts, even if a later one meets damage
        for *links, id in now.execute("SELECT invite, watch, access, id FROM tables").fetchall():
            if not then.execute(_LATER_LINKS, (*links, id)).rowcount:
                continue
            for table, column in _KEYS.items():
                with suppress(sqlite3.OperationalError):  # an older version had fewer of them
                    keys = f"SELECT {column} FROM {table} WHERE table_id = ?"
                    gone = {*then.execute(keys, (id,))} - {*now.execute(keys, (id,))}
                    end = f"DELETE FROM {table} WHERE table_id = ? AND {column} = ?"
                    then.executemany(end, [(id, key) for (key,) in gone])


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


def _how_far(connection: sqlite3.Connection) -> dict[str, tuple[int, ...]]:
    return {table: tuple(far) for table, *far in connection.execute(_HOW_FAR)}


def _how_far_in(copy: Path) -> dict[str, tuple[int, ...]]:
    with suppress(sqlite3.Error), closing(open_file(copy, "ro")) as connection:
        return _how_far(connection)
    return {}
