"""Links and seats, as a table's page knows them."""

from typing import ClassVar

from nodice.rules.frozen import frozen
from nodice.web.parts import Fixed, Part
from nodice.web.scene import DIALOGS, MENU, Feature, Regions, Scene, steady
from nodice.web.table.menu import seat_tools


@frozen
class SeatTools(Part):
    """Someone who joined with a `device` has the invite, and could come back with it."""

    template: ClassVar[str] = "access/seat_tools.html"
    seat: str
    name: str
    device: bool


@steady
def _regions(scene: Scene) -> Regions:
    if not scene.gm:
        return
    yield DIALOGS, Fixed("access/link_dialog.html")
    if MENU in scene.opened:
        yield MENU, Fixed("access/link_buttons.html")
        for seat in scene.view.seats:
            yield seat_tools(seat.id), SeatTools(seat=seat.id, name=seat.name, device=seat.device)


PAGES = Feature(
    regions=_regions,
    scripts=("access/claim.js",),
    gm_scripts=("access/door.js",),
    styles=("access/access.css",),
    in_practice=False,
)
