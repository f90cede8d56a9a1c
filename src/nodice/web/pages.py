"""A table's whole page."""

from typing import ClassVar

from markupsafe import Markup

from nodice.limits import PRACTICE_PREFIX
from nodice.messages import Text, _
from nodice.rules.frozen import frozen
from nodice.table import GM, SPECTATOR
from nodice.web.checks.pages import SYSTEM_PAGES
from nodice.web.parts import Part
from nodice.web.scene import Scene
from nodice.web.table.features import ALWAYS
from nodice.web.table.header import layout
from nodice.web.table.open_page import filled


@frozen
class Frame(Part):
    """The page with its regions empty."""

    template: ClassVar[str] = "table.html"
    table_id: str
    role: str
    name: Text
    version: int = 0
    system: str = ""
    layout: str = ""
    invite: Markup | None = None
    has_odds: bool = True

    @property
    def practice(self) -> bool:
        return self.table_id.startswith(PRACTICE_PREFIX)

    @property
    def styles(self) -> list[str]:
        own = ["table/frame.css", "table/stage.css", "table/felt.css"]
        return own + [path for feature in ALWAYS for path in feature.styles]

    @property
    def scripts(self) -> list[str]:
        """The page's own comes last, as it tells the others when to start."""
        features = (SYSTEM_PAGES[self.system], *ALWAYS) if self.system else ALWAYS
        wanted = [each for each in features if each.in_practice or not self.practice]
        paths = [path for each in wanted for path in each.scripts_for(gm=self.role == GM)]
        return [*paths, *(["table/cover.js"] if self.role == GM else []), "table/page.js"]


def table_page(scene: Scene, invite: Markup | None, *, has_odds: bool = True) -> str:
    """`invite` is the GM's panel for letting people in. The tunnel has no Odds pages."""
    view = scene.view
    frame = Frame(
        table_id=scene.table_id,
        role=view.seat if view.seat in (GM, SPECTATOR) else "player",
        name=view.name,
        version=view.version,
        system=view.checks.system if view.checks else "",
        layout=layout(scene),
        invite=invite,
        has_odds=has_odds,
    )
    return filled(frame.drawn(), scene)


def watch_page(table_id: str) -> str:
    return Frame(table_id=table_id, role=SPECTATOR, name=_("Watching")).drawn()
