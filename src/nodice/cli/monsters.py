"""`nodice monsters`: show the built-in monsters."""

from typing import Annotated

import typer

from nodice.cli.roster import AsJson, show
from nodice.errors import Malformed
from nodice.text import quoted


def monsters(
    name: Annotated[
        str, typer.Argument(help="A monster, or how a word of its name begins.", show_default=False)
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Show the built-in monsters, which are those of the SRD 5.1."""
    from nodice.monsters import CREDIT, find, search

    found = [monster] if (monster := find(name)) else search(name, most=None)
    if not found:
        raise Malformed("no_such_monster", f"No built-in monster is called {quoted(name)}.")
    show(found, as_json)
    if not as_json:
        print(f"\n{CREDIT}")
