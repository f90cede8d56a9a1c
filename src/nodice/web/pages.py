"""A table's whole page."""

from collections.abc import Sequence

from markupsafe import Markup

from nodice.messages import _
from nodice.table import GM, SPECTATOR, Logged, TableView
from nodice.web.environment import render
from nodice.web.links import Link
from nodice.web.scene import Scene
from nodice.web.table.features import scripts, styles
from nodice.web.table.open_page import filled


def table_page(
    table_id: str, view: TableView, log: Sequence[Logged], invite: Markup | Link | None
) -> str:
    """`invite` is the GM's panel for letting people in."""
    if isinstance(invite, Link):
        invite = Markup(render("table/invite.html", link=invite, view=view))
    system = view.checks.system if view.checks else ""
    frame = _frame(
        table_id, view.seat, name=view.name, version=view.version, invite=invite, system=system
    )
    return filled(frame, Scene(table_id, view, log))


def watch_page(table_id: str) -> str:
    return _frame(table_id, SPECTATOR, name=_("Watching"), version=0, invite=None, system="")


def _frame(table_id: str, seat: str, **shown: object) -> str:
    role = seat if seat in (GM, SPECTATOR) else "player"
    assets = {"scripts": scripts(gm=seat == GM), "styles": styles()}
    return render("table.html", table_id=table_id, role=role, **assets, **shown)
