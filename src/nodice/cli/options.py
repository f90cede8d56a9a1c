"""Options that several commands share."""

from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any

import typer

DEFAULT_PORT = 8052

DatabaseOption = Annotated[
    str | None,
    typer.Option(
        "--db",
        envvar="NODICE_DB",
        metavar="PATH_OR_URL",
        help="A SQLite file or a postgresql:// URL. By default, a file in your data folder.",
    ),
]
PortOption = Annotated[
    int, typer.Option(envvar="NODICE_PORT", min=0, max=65_535, help="The server's port.")
]
PublicUrlOption = Annotated[
    str | None,
    typer.Option(
        envvar="NODICE_PUBLIC_URL",
        metavar="URL",
        help="The address that players use, when the server is behind a proxy.",
    ),
]
YesOption = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Workers = Annotated[int | None, typer.Option(help="Processes to use.  [default: all cores]")]
HouseRules = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="SWITCH=VALUE", help="A house rule, as in hand_limit=6."),
]
Rosters = Annotated[
    list[Path] | None,
    typer.Option("--roster", metavar="FILE", help="Add the characters in a file."),
]
Deck = Annotated[
    str, typer.Option(help="standard, jokers, tarot, or your own cards, best first: A,K,Q.")
]


def deck_named(deck: str) -> str | list[str]:
    return deck.split(",") if "," in deck else deck


def flags(*names: str) -> dict[str, str]:
    """What a refusal is to call each of these parameters."""
    return {name: f"--{name.replace('_', '-')}" for name in names}


def values_for(kind: Any, context: typer.Context) -> dict[str, Any]:
    """The command's options that are named after the fields of this dataclass."""
    return {field.name: context.params[field.name] for field in fields(kind)}
