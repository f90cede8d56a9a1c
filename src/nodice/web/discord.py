"""The GM's dialog for the group's Discord channel. Its panel is fetched when it opens."""

from typing import ClassVar

from nodice.messages import Text, _
from nodice.rules.frozen import frozen
from nodice.web.parts import Fixed, Part
from nodice.web.scene import DIALOGS, MENU, Feature, Regions, Scene, steady

TROUBLES: dict[str, Text] = {
    "failing": _("Posts are not reaching Discord. No Dice keeps trying."),
    "gone": _("The Discord webhook has been deleted, so nothing is posted."),
}


@frozen
class Panel(Part):
    """`address` is where the invite leads, if anyone else can get there."""

    template: ClassVar[str] = "discord/panel.html"
    state: str
    code: str
    address: str | None

    @property
    def trouble(self) -> Text | None:
        return TROUBLES.get(self.state)


@steady
def _regions(scene: Scene) -> Regions:
    if scene.gm:
        yield DIALOGS, Fixed("discord/dialog.html")
        if MENU in scene.opened:
            yield MENU, Fixed("discord/opener.html")


PAGES = Feature(in_practice=False, regions=_regions, gm_scripts=("discord/panel.js",))
