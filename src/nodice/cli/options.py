"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Rosters = Annotated[
    list[Path] | None,
    typer.Option("--roster", metavar="FILE", help="Add the characters in a file."),
]
Deck = Annotated[
    str, typer.Option(help="standard, jokers, tarot, or your own cards, best first: A,K,Q.")
]


def deck_named(deck: str) -> str | list[str]:
    return deck.split(",") if "," in deck else deck
