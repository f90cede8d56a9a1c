"""All that hangs on the frame, in the order in which it fills a region."""

from typing import ClassVar

from nodice.rules.frozen import frozen
from nodice.table import TableView
from nodice.web import discord
from nodice.web.access import pages as access
from nodice.web.campaign import pages as campaign
from nodice.web.centre import pages as centre
from nodice.web.checks.pages import SYSTEM_PAGES
from nodice.web.fight import pages as fight
from nodice.web.parts import Part
from nodice.web.real_pack import pages as real_pack
from nodice.web.rolls import pages as rolls
from nodice.web.roster import pages as roster
from nodice.web.scene import Feature, Regions, Scene

ALWAYS = (
    fight.PAGES,
    real_pack.PAGES,
    centre.PAGES,
    roster.PAGES,
    rolls.PAGES,
    access.PAGES,
    discord.PAGES,
    campaign.PAGES,
)


def in_play(view: TableView) -> tuple[Feature, ...]:
    return (SYSTEM_PAGES[view.checks.system], *ALWAYS) if view.checks else ALWAYS


@frozen
class Assets(Part):
    """A system's styles and scripts come and go with it, as a table can change systems in play."""

    template: ClassVar[str] = "table/assets.html"
    system: str
    gm: bool

    @property
    def styles(self) -> tuple[str, ...]:
        return SYSTEM_PAGES[self.system].styles

    @property
    def scripts(self) -> tuple[str, ...]:
        return SYSTEM_PAGES[self.system].scripts_for(gm=self.gm)


def regions(scene: Scene) -> Regions:
    if checks := scene.view.checks:
        yield "assets", Assets(checks.system, scene.gm)
    for feature in in_play(scene.view):
        if feature.in_practice or not scene.practice:
            yield from feature.regions(scene)
