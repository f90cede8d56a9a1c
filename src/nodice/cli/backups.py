"""`nodice backup` and `nodice restore`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nodice.cli.database import file_of
from nodice.cli.options import DatabaseOption, YesOption
from nodice.cli.tables import WAY_BACK
from nodice.cli.terminal import file_trouble
from nodice.errors import Malformed
from nodice.messages import listed
from nodice.text import quoted, tidy

if TYPE_CHECKING:
    from nodice.store.soundness import Findings

AnywayOption = Annotated[bool, typer.Option("--anyway", help="Even if a table in it is damaged.")]


def backup(
    file: Annotated[Path, typer.Argument(help="A new file to write.")],
    db: DatabaseOption = None,
    anyway: AnywayOption = False,
) -> None:
    """Copy the whole SQLite database, also while a server runs."""
    from nodice.store import copies
    from nodice.store.soundness import examine

    path, target = _sqlite_file(db, instead="pg_dump"), file.absolute()
    if not path.is_file():
        raise Malformed("no_database", f"There is no database file at {path}.")
    if target.exists():
        raise Malformed("bad_file", f"{tidy(str(file))} exists already. Name a new file.")
    count = _count_if_sound(path, examine(path), anyway)
    with file_trouble("write", file):
        copies.back_up(path, target)
    print(f"Copied {_tables(count)} to {tidy(str(file))}. It holds every hand, so keep it private.")


def restore(
    file: Annotated[Path, typer.Argument(help="A copy of the whole database.")],
    db: DatabaseOption = None,
    yes: YesOption = False,
    anyway: AnywayOption = False,
) -> None:
    """Put a copy of the SQLite database back, and keep what it replaces."""
    from nodice.store import copies

    path = _sqlite_file(db, instead="pg_restore")
    count = _count_if_sound(file, _examined(file, path), anyway)
    copies.check_unused(path)
    if not yes:
        typer.confirm(f"Replace all tables in {path} with the copy's {_tables(count)}?", abort=True)
    put_back(file.absolute(), path)


def _count_if_sound(file: Path, findings: "Findings", anyway: bool) -> int:
    if findings.damaged and not anyway:
        names = listed([quoted(name) for name in findings.damaged])
        raise Malformed(
            "database_damaged",
            f"{tidy(str(file))} is damaged in {names}, so nothing was done. `nodice export` saves "
            "what can still be read of a table, and --anyway takes the damage along.",
        )
    return findings.tables


def _examined(file: Path, path: Path) -> "Findings":
    from nodice.store import Trouble
    from nodice.store.soundness import examine

    with file_trouble("read", file), file.open("rb") as given:
        start = given.read(100)
    if path.exists() and file.samefile(path):
        raise Malformed("bad_file", "That is the database itself. Name a copy of it.")
    if start.lstrip().startswith(b"{"):
        raise Malformed("bad_file", "That looks like one table's export. Use `nodice import`.")
    try:
        return examine(file.absolute())
    except Trouble as trouble:
        newer = trouble.code == "database_too_new"
        why = "is from a newer No Dice" if newer else "is damaged, or is no copy of our database"
        raise Malformed("bad_file", f"{tidy(str(file))} {why}. Nothing was changed.") from None


def put_back(copy: Path, path: Path) -> None:
    from nodice.store import copies

    with file_trouble("write", path):
        kept = copies.restore(copy, path)
    print(f"Restored {path}.")
    if kept:
        print(f"What it replaced is kept as {kept}.")
    print("Seats are as they were when the copy was made. Everyone reloads their page.")
    print(WAY_BACK)
    print("`nodice tables` gives the GM's link.")
    print("If the replaced database was lost or damaged, check who is seated, and renew the links.")


def _sqlite_file(database: str | None, *, instead: str) -> Path:
    path = file_of(database)
    if path is None:
        raise Malformed("not_sqlite", f"This is for a SQLite file. For PostgreSQL, use {instead}.")
    if path.is_dir():
        raise Malformed("bad_file", f"{path} is a folder. Name a file in it.")
    return path


def _tables(count: int) -> str:
    return "1 table" if count == 1 else f"{count} tables"
