"""The bar that stays at the top of a table's page."""

from dataclasses import dataclass
from typing import ClassVar

from nodice.messages import Text, _
from nodice.web.parts import Part
from nodice.web.scene import PROMPT, Regions, Scene
from nodice.web.table.menu import SeatRow, seat_rows


@dataclass(frozen=True, slots=True)
class Header(Part):
    template: ClassVar[str] = "table/header.html"
    name: str
    who: Text
    system: str
    seeded: bool
    gm: bool
    can_undo: bool


@dataclass(frozen=True, slots=True)
class Present(Part):
    """For the GM: whose phone has the table open."""

    template: ClassVar[str] = "table/present.html"
    seats: tuple[SeatRow, ...]


@dataclass(frozen=True, slots=True)
class Away(Part):
    template: ClassVar[str] = "table/away.html"


def regions(scene: Scene) -> Regions:
    view = scene.view
    header = Header(
        name=view.name,
        who=_("GM") if scene.gm else scene.names.get(scene.seat) or _("Watching"),
        system=view.checks.system if view.checks else "",
        seeded=view.seeded,
        gm=scene.gm,
        can_undo="undo" in scene.offers,
    )
    yield "header", header
    if scene.gm and "present" in scene.opened:
        yield "present", Present(seat_rows(scene))
    if any(each.away for each in view.seats if each.id == scene.seat):
        yield PROMPT, Away()
