"""The `nodice` command. Each command has a module, and imports what is slow only when it runs."""

import io
import sys
from typing import Annotated

import typer

from nodice.cli.initiative import initiative
from nodice.cli.odds import odds
from nodice.cli.roster import roster
from nodice.cli.serve import serve
from nodice.cli.simulate import simulate
from nodice.cli.tables import delete, export, import_, tables
from nodice.errors import Refusal
from nodice.version import __version__

app = typer.Typer(
    help="Play tabletop role-playing games with cards in place of dice.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(serve)
app.command()(tables)
app.command()(export)
app.command("import")(import_)
app.command()(delete)
app.command()(initiative)
app.add_typer(odds, name="odds")
app.command()(simulate)
app.command()(roster)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"nodice {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may not fit the terminal's encoding
    try:
        app(prog_name="nodice")
    except Refusal as refusal:
        print(f"nodice: {refusal}", file=sys.stderr)
        sys.exit(2)
