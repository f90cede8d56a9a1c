"""The bar that stays at the top of a table's page."""

from dataclasses import dataclass
from typing import ClassVar

from nodice.messages import Text, _
from nodice.web.parts import Part
from nodice.web.scene import Regions, Scene


@dataclass(frozen=True, slots=True)
class Header(Part):
    template: ClassVar[str] = "table/header.html"
    name: str
    who: Text
    system: str
    seeded: bool
    gm: bool
    can_undo: bool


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
