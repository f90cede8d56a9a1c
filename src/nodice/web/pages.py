"""Whole pages."""

from collections.abc import Sequence

from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.checks.registry import SYSTEMS
from nodice.rules.checks.suit_checks.state import PROFICIENCY
from nodice.table import SPECTATOR, TableView
from nodice.web.environment import render
from nodice.web.links import Link
from nodice.web.stage import EventJson
from nodice.web.table_regions import regions


def start_page(tables: Sequence[tuple[object, str]], *, host_key: bool) -> str:
    """`tables` are the headings of those where the browser has a seat, each with that seat."""
    games = [*SYSTEMS, "fight"]
    return render("start.html", tables=tables, host_key=host_key, games=games, sample=Settings())


def message_page(title: str, text: str) -> str:
    return render("message.html", title=title, text=text)


def join_page(table_id: str, invite: str, view: TableView) -> str:
    return render("join.html", table_id=table_id, invite=invite, view=view, proficiency=PROFICIENCY)


def table_page(
    table_id: str, view: TableView, log: Sequence[EventJson], invite: Link | None
) -> str:
    shown = {"name": view.name, "seat": view.seat, "version": view.version, "view": view}
    return render("table.html", table_id=table_id, regions=regions(view, log), link=invite, **shown)


def watch_page(table_id: str) -> str:
    shown = {"name": "Watching", "seat": SPECTATOR, "version": 0}
    return render("table.html", table_id=table_id, regions={}, **shown)
