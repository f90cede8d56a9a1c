"""`nodice backup` and `nodice restore`, and what a server looks at before it trusts its file."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nodice.cli.hosting import DatabaseOption, default_database, opened
from nodice.cli.tables import WAY_BACK, YesOption, file_trouble
from nodice.errors import Malformed, Refusal
from nodice.text import tidy

if TYPE_CHECKING:
    from nodice.store import Store

_HAZARDS = {"synced": "in a folder that a cloud service copies", "network": "on a network drive"}


def backup(
    file: Annotated[Path, typer.Argument(help="A new file to write.")], db: DatabaseOption = None
) -> None:
    """Copy the whole SQLite database, also while a server runs."""
    from nodice.store import copies

    path, target = _sqlite_file(db, instead="pg_dump"), file.absolute()
    if not path.is_file():
        raise Malformed("no_database", f"There is no database file at {path}.")
    if target.exists():
        raise Malformed("bad_file", f"{tidy(str(file))} exists already. Name a new file.")
    count = copies.check_copy(path)
    with file_trouble("write", file):
        copies.back_up(path, target)
    print(f"Copied {_tables(count)} to {tidy(str(file))}. It holds every hand, so keep it private.")


def restore(
    file: Annotated[Path, typer.Argument(help="A copy of the whole database.")],
    db: DatabaseOption = None,
    yes: YesOption = False,
) -> None:
    """Put a copy of the SQLite database back, and keep what it replaces."""
    from nodice.store import copies

    path = _sqlite_file(db, instead="pg_restore")
    count = _checked(file, path)
    copies.check_unused(path)
    if not yes:
        typer.confirm(f"Replace all tables in {path} with the copy's {_tables(count)}?", abort=True)
    _put_back(file.absolute(), path)


def _checked(file: Path, path: Path) -> int:
    from nodice.store import Trouble, copies

    with file_trouble("read", file), file.open("rb") as given:
        start = given.read(100)
    if path.exists() and file.samefile(path):
        raise Malformed("bad_file", "That is the database itself. Name a copy of it.")
    if start.lstrip().startswith(b"{"):
        raise Malformed("bad_file", "That looks like one table's export. Use `nodice import`.")
    try:
        return copies.check_copy(file.absolute())
    except Trouble as trouble:
        newer = trouble.code == "database_too_new"
        why = "is from a newer No Dice" if newer else "is damaged, or is no copy of our database"
        raise Malformed("bad_file", f"{tidy(str(file))} {why}. Nothing was changed.") from None


def _put_back(copy: Path, path: Path) -> None:
    from nodice.store import copies

    with file_trouble("write", path):
        kept = copies.restore(copy, path)
    print(f"Restored {path}.")
    if kept:
        print(f"What it replaced is kept as {kept}.")
    print("Seats and links are as they were when the copy was made. Everyone reloads their page.")
    print(WAY_BACK)
    print("Someone removed since then has their seat again. `nodice tables` gives the GM's link.")


@contextmanager
def served(database: str | None) -> Iterator["Store"]:
    """The database for a server, once all that its host should know of it has been said."""
    from nodice.store import Trouble

    path = _file_of(database)
    if path:
        _look_around(path)
    with ExitStack() as stack:
        try:
            store = stack.enter_context(opened(database, create=True, check=True))
        except Trouble as trouble:
            if not path or trouble.code != "database_damaged":
                raise
            _offer_a_copy(path, trouble, named=database is not None)
            store = stack.enter_context(opened(database, create=True, check=True))
        yield store


def _look_around(path: Path) -> None:
    from nodice.store import copies, files, folders

    if hazard := folders.hazard_of(path):
        _warn(
            f"{path} seems to be {_HAZARDS[hazard]}, where a database in use can be damaged. "
            "Keep it on this computer's own disk with --db, and put backups there instead."
        )
    rescue, missing = copies.rescue_of(path), not files.size_of(path)
    if rescue.exists() and missing:
        copies.restore(rescue, path)
        rescue.unlink()
        _warn(f"{path} went missing while No Dice last ran. It is back, and nothing was lost.")
    elif rescue.exists():
        kept = copies.put_away(rescue, "rescued", beside=path)
        _warn(
            f"{path} was replaced while No Dice last ran. To go back to the tables that were in "
            f'play then, stop No Dice and run: nodice restore "{kept}" --db "{path}"'
        )
    elif missing and (copy := _latest_sound_copy(path)):
        _warn(
            f"{path} is missing or empty, so there are no tables. To have those of {_when(copy)} "
            f'back, stop No Dice and run: nodice restore "{copy}" --db "{path}"'
        )


def _offer_a_copy(path: Path, damage: Refusal, *, named: bool) -> None:
    """Returns only if the copy has been put back."""
    copy = _latest_sound_copy(path)
    if copy is None:
        raise damage
    found = f"{path} is damaged, and was left as it is. There is a copy from {_when(copy)}."
    if not sys.stdin.isatty():
        command = f'nodice restore "{copy}"' + (f' --db "{path}"' if named else "")
        raise Malformed(damage.code, f"{found} To put it back: {command}")
    typer.confirm(f"{found} Put it back? The damaged file is kept.", abort=True)
    _put_back(copy, path)


def _latest_sound_copy(path: Path) -> Path | None:
    from nodice.store import Trouble, copies

    for copy in reversed(copies.dated_copies(path)):
        try:
            copies.check_copy(copy)
        except Trouble:
            continue
        return copy
    return None


def _file_of(database: str | None) -> Path | None:
    from nodice.store import file_at

    return file_at(str(default_database()) if database is None else database)


def _sqlite_file(database: str | None, *, instead: str) -> Path:
    path = _file_of(database)
    if path is None:
        raise Malformed("not_sqlite", f"This is for a SQLite file. For PostgreSQL, use {instead}.")
    if path.is_dir():
        raise Malformed("bad_file", f"{path} is a folder. Name a file in it.")
    return path


def _when(copy: Path) -> str:
    return datetime.fromtimestamp(copy.stat().st_mtime).strftime("%Y-%m-%d %H:%M")


def _tables(count: int) -> str:
    return "1 table" if count == 1 else f"{count} tables"


def _warn(warning: str) -> None:
    print(f"Warning: {warning}", file=sys.stderr)
