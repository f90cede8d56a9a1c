"""Finding and opening the database."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nodice.store import Store


def default_database() -> Path:
    from platformdirs import user_data_path

    return user_data_path("nodice", appauthor=False) / "tables.sqlite"


def file_of(database: str | None) -> Path | None:
    """None for a database that is no SQLite file."""
    from nodice.store import file_at

    return file_at(str(default_database()) if database is None else database)


@contextmanager
def opened(database: str | None, *, create: bool, check: bool = False) -> Iterator["Store"]:
    """A database that was named must exist, unless `create`. The default one always does."""
    from nodice.store import Store

    if database is None:
        database, create = str(default_database()), True
    with closing(Store.open(database, create=create, check=check)) as store:
        yield store
