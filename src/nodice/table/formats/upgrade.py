"""The one door through which every stored document comes, from a database or an export."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeAlias

from nodice.table.formats import format_1, format_2

FORMAT = 3

Kind: TypeAlias = Literal["state", "roster", "event"]
Document: TypeAlias = dict[str, Any]

_TO_THE_NEXT: dict[int, Mapping[Kind, Callable[[Document], Document]]] = {
    1: {"state": format_1.state, "event": format_1.event},
    2: {"state": format_2.state, "event": format_2.event},
}
"""A kind that a format does not list was not reshaped by the next."""


def upgrade(kind: Kind, document: Document, from_format: int) -> Document:
    """The document in today's format. The one that is given may be changed on the way."""
    for older in range(from_format, FORMAT):
        if step := _TO_THE_NEXT[older].get(kind):
            document = step(document)
    return document
