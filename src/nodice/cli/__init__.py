"""The `nodice` command. Each command has a module, and imports what is slow only when it runs."""

import gc
import io
import os
import sys
from collections.abc import Callable
from typing import Annotated, NoReturn

import typer

from nodice.cli.backups import backup, restore
from nodice.cli.initiative import initiative
from nodice.cli.monsters import monsters
from nodice.cli.odds import odds
from nodice.cli.roster import roster
from nodice.cli.serve import serve
from nodice.cli.simulate import simulate
from nodice.cli.tables import delete, export, import_, tables
from nodice.cli.terminal import warn
from nodice.errors import Refusal
from nodice.text import tidy
from nodice.version import __version__

app = typer.Typer(
    help="Play tabletop role-playing games with cards in place of dice.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(serve)
app.command()(tables)
app.command()(export)
app.command("import")(import_)
app.command()(delete)
app.command()(backup)
app.command()(restore)
app.command()(initiative)
app.add_typer(odds, name="odds")
app.command()(simulate)
app.command()(roster)
app.command()(monsters)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"nodice {__version__}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _options(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


def main(arguments: list[str] | None = None, publish: Callable[[str], None] | None = None) -> None:
    """Whatever is wrong is told in one line, with exit status 2. `publish` is for `serve`."""
    if None in (sys.stdout, sys.stderr):
        sys.exit(2)
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BytesIO())
    _set_encodings()
    gc.set_threshold(50_000)  # a fifth of the start went on collecting, with nothing to find
    try:
        status = app(arguments, prog_name="nodice", standalone_mode=False, obj=publish)
        sys.stdout.flush()
    except Refusal as refusal:
        _complain(str(refusal))
    except typer.Abort:
        sys.exit(1)
    except typer.TyperException as mistake:
        _complain(f"{tidy(mistake.format_message())} See --help.")
    except OSError as error:
        # What is still buffered would fail again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        _complain(f"{error.strerror or error}.")
    sys.exit(status or 0)


def _set_encodings() -> None:
    """Windows gives a pipe or a file its old code page, in which most names cannot be written."""
    to_utf8 = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if to_utf8 else None, errors="replace")


def _complain(message: str) -> NoReturn:
    warn(message)
    sys.exit(2)
