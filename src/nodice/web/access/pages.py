"""Links and seats, as a table's page knows them."""

from dataclasses import dataclass
from typing import ClassVar

from nodice.web.parts import Loose, Part
from nodice.web.scene import DIALOGS, MENU, Feature, Regions, Scene
from nodice.web.table.menu import seat_tools


@dataclass(frozen=True, slots=True)
class Links(Part):
    template: ClassVar[str] = "access/links.html"


@dataclass(frozen=True, slots=True)
class SeatTools(Part):
    template: ClassVar[str] = "access/seat_tools.html"
    seat: str
    name: str


def _regions(scene: Scene) -> Regions:
    if not scene.gm:
        return
    yield DIALOGS, Loose("access/link_dialog.html", {})
    if MENU in scene.opened:
        yield MENU, Links()
        for seat, name in scene.names.items():
            yield seat_tools(seat), SeatTools(seat, name)


PAGES = Feature(
    regions=_regions,
    scripts=("claim.js",),
    gm_scripts=("access/links.js",),
    styles=("access/access.css",),
)
