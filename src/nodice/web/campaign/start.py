"""The start page."""

from collections.abc import Sequence

from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.checks.registry import SYSTEMS
from nodice.web.environment import render


def start_page(tables: Sequence[tuple[object, str]], *, host_key: bool) -> str:
    """`tables` are the headings of those where the browser has a seat, each with that seat."""
    games = [*SYSTEMS, "fight"]
    return render("start.html", tables=tables, host_key=host_key, games=games, sample=Settings())
