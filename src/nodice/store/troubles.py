"""What goes wrong with a database, in plain words that give away no address or password."""

from sqlalchemy.exc import DBAPIError

from nodice.errors import Refusal


class Trouble(Refusal):
    """The database could not do its part. What it held before is unharmed."""


_DETAILS = {
    "disk_full": "The database cannot be written: its disk is full or failing. "
    "Free some space and try again.",
    "database_locked": "Another program has locked the database. Close it and try again.",
    "database_read_only": "The database is read-only. Check the permissions of its file "
    "and folder.",
    "database_damaged": "The database is damaged, or is not a database. It was left as it is: "
    "put back a copy, or save the tables that can still be read with `nodice export`.",
    "database_unreachable": "The database cannot be reached. Check that its address is right "
    "and that it is running, and try again.",
    "database_too_new": "The database was written by a newer version of No Dice, and was left "
    "as it is. Upgrade No Dice to open it.",
    "database_not_ours": "The database belongs to another program, and was left as it is. "
    "Give No Dice a database of its own.",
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
    "53100": "disk_full",
    "55P03": "database_locked",
    "40P01": "database_locked",
    "25006": "database_read_only",
    "42501": "database_read_only",
    "42P01": "database_damaged",
    "XX001": "database_damaged",
    "XX002": "database_damaged",
}


def trouble(code: str) -> Trouble:
    return Trouble(code, _DETAILS[code])


def explain(error: DBAPIError) -> Trouble:
    cause = error.orig
    sqlite_name = "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])
    name = sqlite_name or getattr(cause, "sqlstate", None) or ""
    return trouble(_CAUSES.get(name, "database_unreachable"))
