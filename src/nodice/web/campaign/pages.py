"""The rules of a table and its past, as the pages know them."""

from dataclasses import dataclass
from typing import ClassVar

from nodice.messages import _
from nodice.web.checks.registry import SYSTEM_PAGES
from nodice.web.fight import pages as fight
from nodice.web.parts import Part
from nodice.web.scene import MENU, Feature, Regions, Scene, dialog


@dataclass(frozen=True, slots=True)
class Rules(Part):
    template: ClassVar[str] = "campaign/rules.html"
    checks: Part | None
    initiative: Part


@dataclass(frozen=True, slots=True)
class Downloads(Part):
    template: ClassVar[str] = "campaign/downloads.html"
    table_id: str
    gm: bool


def _regions(scene: Scene) -> Regions:
    checks, order = scene.view.checks, scene.view.initiative
    yield dialog("rules", _("Rules at this table"))
    if "rules" in scene.opened:
        of_checks = checks and SYSTEM_PAGES[checks.system].rules(checks.settings)
        yield "rules", Rules(of_checks, fight.rules(order.settings, by_cards=order.by_cards))
    if MENU in scene.opened:
        yield MENU, Downloads(scene.table_id, scene.gm)


PAGES = Feature(regions=_regions, styles=("campaign/campaign.css",))
