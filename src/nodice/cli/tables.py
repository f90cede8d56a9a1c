"""The commands that look after stored tables. They all work while a server is running."""

import json
import re
import shutil
import sys
import time
from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from nodice.cli.database import opened
from nodice.cli.options import (
    DEFAULT_PORT,
    AsJson,
    DatabaseOption,
    PortOption,
    PublicUrlOption,
    YesOption,
)
from nodice.cli.terminal import file_trouble, when
from nodice.errors import Malformed
from nodice.hosting import LOOPBACK
from nodice.text import quoted, tidy

if TYPE_CHECKING:
    from nodice.store import Heading, Store

WAY_BACK = (
    'Players who are not let in open the invite and tap "I already have a seat"; the GM approves.'
)
_NONE_IDLE = "No table has been idle for so long."
_TABLE_HELP = "A table's id or name, as `nodice tables` shows them."
TableArgument = Annotated[str, typer.Argument(help=_TABLE_HELP)]
IdleOption = Annotated[
    str | None,
    typer.Option(metavar="TIME", help="Only tables not played for so long: 36h, 90d, 8w or 1y."),
]
_SECONDS = {"h": 3600, "d": 86_400, "w": 7 * 86_400, "y": 365 * 86_400}


def tables(
    table: Annotated[str | None, typer.Argument(help=_TABLE_HELP)] = None,
    db: DatabaseOption = None,
    port: PortOption = DEFAULT_PORT,
    public_url: PublicUrlOption = None,
    idle: IdleOption = None,
    links: Annotated[
        bool | None,
        typer.Option(help="Make a fresh GM link for each table. By default, unless --idle."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the stored tables, each with a link that takes the GM's seat."""
    server = _server_url(port, public_url)
    links = idle is None if links is None else links
    with opened(db, create=False) as store:
        found = [
            (heading, _gm_link(store, server, heading.id) if links else None)
            for heading in _chosen(store, table, idle)
        ]
    if as_json:
        print(json.dumps([{**asdict(heading), "link": link} for heading, link in found]))
        return
    for heading, link in found:
        print(_line(heading))
        if link:
            print(f"  {link}")
    if not found:
        print(_NONE_IDLE if idle else "There are no tables yet. Start one with `nodice serve`.")
    elif links:
        print("\nA link works once, and moves the GM's seat to the browser that opens it.")


def export(
    table: TableArgument,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A new file to write. By default, standard output."),
    ] = None,
    db: DatabaseOption = None,
) -> None:
    """Save a whole table as JSON, hands and decks included."""
    from nodice.service import export_table

    with opened(db, create=False) as store:
        backup = export_table(store, _find(store, table).id)
        with file_trouble("write", output or "the output"):
            if output:
                _write_new(output, backup)
            else:
                sys.stdout.buffer.writelines(map(_in_ascii, backup))
                sys.stdout.buffer.flush()


def import_(
    file: Annotated[Path, typer.Argument(help="A file that an export made.")],
    db: DatabaseOption = None,
    port: PortOption = DEFAULT_PORT,
    public_url: PublicUrlOption = None,
) -> None:
    """Make a new table from an export."""
    from nodice.service import import_table

    server = _server_url(port, public_url)
    with TemporaryDirectory(prefix="nodice-") as folder:
        copy = Path(folder, "export")  # it is read more than once, which a pipe cannot be
        with file_trouble("read", file), file.open("rb") as given, copy.open("wb") as kept:
            shutil.copyfileobj(given, kept)
        with opened(db, create=True) as store:
            table_id = import_table(store, copy)
            link = _gm_link(store, server, table_id)
    print(WAY_BACK)
    print(f"Imported as {table_id}. This link takes the GM's seat:\n  {link}")


def delete(
    table: Annotated[str | None, typer.Argument(help=_TABLE_HELP)] = None,
    db: DatabaseOption = None,
    idle: IdleOption = None,
    yes: YesOption = False,
) -> None:
    """Delete a table and its log for good, or all tables that are idle."""
    if not table and idle is None:
        raise Malformed("no_table", "Name a table to delete, or give --idle. See --help.")
    with opened(db, create=False) as store:
        headings = _chosen(store, table, idle)
        if not headings:
            print(_NONE_IDLE)
        elif not yes and table:
            typer.confirm(f"Delete {quoted(headings[0].name)} for good?", abort=True)
        elif not yes:
            print("\n".join(map(_line, headings)))
            typer.confirm("Delete all of these for good?", abort=True)
        for heading in headings:
            if store.delete(heading.id, at_version=heading.version if idle else None):
                print(f"Deleted {quoted(heading.name)}.")
            else:
                print(f"Left {quoted(heading.name)} alone, as it has changed since it was listed.")


def _line(heading: "Heading") -> str:
    played = when(heading.played_at)
    return f"{heading.id}  {tidy(heading.name)}  ({tidy(heading.summary)}; played {played})"


def _chosen(store: "Store", table: str | None, idle: str | None) -> list["Heading"]:
    from nodice.table import summary_of

    headings = [
        replace(heading, summary=str(summary_of(heading.summary)))
        for heading in ([_find(store, table)] if table else store.headings())
    ]
    if idle is None:
        return headings
    length = re.fullmatch(r"([1-9][0-9]{0,5}) ?([hdwy]?)", idle.strip().lower())
    if length is None:
        raise Malformed("bad_time", "Give --idle in hours, days, weeks or years: 36h, 90d, 8w, 1y.")
    long_ago = time.time() - int(length[1]) * _SECONDS[length[2] or "d"]
    return [heading for heading in headings if heading.played_at < long_ago]


def _find(store: "Store", wanted: str) -> "Heading":
    wanted = tidy(wanted)
    # By id first, which reads nothing of the other tables: one of them may be damaged.
    found = store.headings([wanted]) or [
        heading for heading in store.headings() if heading.name.casefold() == wanted.casefold()
    ]
    if not found:
        raise Malformed("no_table", f"There is no table {quoted(wanted)}. See `nodice tables`.")
    if len(found) > 1:
        raise Malformed("ambiguous", f"Several tables are called {quoted(wanted)}. Give an id.")
    return found[0]


def _server_url(port: int, public_url: str | None) -> str:
    from nodice.server.settings import http_url, origin_of

    return origin_of(public_url) if public_url else http_url(LOOPBACK, port)


def _gm_link(store: "Store", server: str, table_id: str) -> str:
    from nodice.service import issue_seat_code
    from nodice.table import GM

    return f"{server}/t/{table_id}#seat={issue_seat_code(store, table_id, GM)}"


def _write_new(path: Path, content: Iterable[bytes]) -> None:
    """Never over another file, and never half of it, which could be taken for a backup."""
    path.touch(0o600, exist_ok=False)
    try:
        with path.open("wb") as file:
            file.writelines(content)
    except BaseException:
        path.unlink()
        raise


def _in_ascii(piece: bytes) -> bytes:
    """PowerShell reads a program's output in an old code page, which would spoil other letters."""
    return re.sub(r"[^\0-~]+", lambda run: json.dumps(run[0])[1:-1], piece.decode()).encode()
