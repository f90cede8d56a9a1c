"""What goes wrong with a database, in plain words that give away no address or password."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from nodice.errors import Refusal
from nodice.messages import _


class Trouble(Refusal):
    """The database could not do its part. What it held before is unharmed."""


class Corruption(Trouble):
    """Something in the database cannot be read."""


_DETAILS = {
    "disk_full": _(
        "The database cannot be written: its disk is full or failing. "
        "Free some space and try again."
    ),
    "database_locked": _("Another program has locked the database. Close it and try again."),
    "database_read_only": _(
        "The database is read-only. Check its permissions, and for a file also that its folder "
        "and its disk can be written to."
    ),
    "database_damaged": _(
        "The database is damaged, or is not a database. It was left as it is: put back a copy "
        "with `nodice restore`, or save the tables that can still be read with `nodice export`."
    ),
    "database_moved": _(
        "The file that holds the tables was deleted, moved or replaced, so play has stopped. "
        "The tables in play have been saved. Stop No Dice and start it again."
    ),
    "database_behind": _(
        "The database was put back to an earlier time, and this table with it. "
        "Look at the table before you play on."
    ),
    "database_unreachable": _(
        "The database cannot be reached. Check that its address is right "
        "and that it is running, and try again."
    ),
    "database_login": _(
        "PostgreSQL did not let No Dice in. Check that the role and the database exist, "
        "and that the password is right."
    ),
    "database_forbidden": _(
        "The PostgreSQL role has no right to make or change tables here. "
        "Make it the owner of the database."
    ),
    "database_encoding": _(
        "The database's encoding lacks a letter of this name. Use a database in UTF8."
    ),
    "database_too_new": _(
        "The database was written by a newer version of No Dice, and was left as it is. "
        "Upgrade No Dice to open it."
    ),
    "database_not_ours": _(
        "The database belongs to another program, and was left as it is. "
        "Give No Dice a database of its own."
    ),
}

# By SQLite's primary result code, and by PostgreSQL's SQLSTATE.
_CAUSES = {
    "SQLITE_FULL": "disk_full",
    "SQLITE_IOERR": "disk_full",
    "SQLITE_BUSY": "database_locked",
    "SQLITE_LOCKED": "database_locked",
    "SQLITE_READONLY": "database_read_only",
    "SQLITE_PERM": "database_read_only",
    "SQLITE_CORRUPT": "database_damaged",
    "SQLITE_NOTADB": "database_damaged",
    "SQLITE_ERROR": "database_damaged",
    "22P05": "database_encoding",
    "53100": "disk_full",
    "55P03": "database_locked",
    "40P01": "database_locked",
    "25006": "database_read_only",
    "3F000": "database_forbidden",
    "42501": "database_forbidden",
    "42P01": "database_damaged",
    "XX001": "database_damaged",
    "XX002": "database_damaged",
}
# libpq gives no SQLSTATE for a failure to connect.
_TURNED_AWAY = re.compile(r"authentication failed|no password supplied|FATAL: .* does not exist")


def trouble(code: str) -> Trouble:
    return (Corruption if code == "database_damaged" else Trouble)(code, _DETAILS[code])


@contextmanager
def explained(file: Path | None = None) -> Iterator[None]:
    """Turn a driver's error into a Trouble. `file` is that of a SQLite database."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        code = _code_of(error.orig if isinstance(error, DBAPIError) else error)
        # SQLite only says that it cannot open something, when it is its log that it cannot make.
        if code == "database_unreachable" and file and _is_read_only(file.parent):
            code = "database_read_only"
        raise trouble(code) from error


def _is_read_only(folder: Path) -> bool:
    return folder.exists() and not os.access(folder, os.W_OK)


def _code_of(cause: BaseException | None) -> str:
    sqlite_name = "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])
    name = sqlite_name or getattr(cause, "sqlstate", None)
    if not name and _TURNED_AWAY.search(str(cause)):
        return "database_login"
    return _CAUSES.get(name or "", "database_unreachable")
