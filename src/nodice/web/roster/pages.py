"""Characters and encounters, as the pages know them."""

from nodice.messages import _
from nodice.table.views import GmView
from nodice.web import loose
from nodice.web.parts import Loose
from nodice.web.roster.shortcuts import shortcuts_by_seat
from nodice.web.scene import DIALOGS, Feature, Regions, Scene, dialog


def _regions(scene: Scene) -> Regions:
    view, who = scene.view, loose.who(scene)
    if not scene.watching:
        yield dialog("shortcuts", _("Shortcuts"))
    if "shortcuts" in scene.opened:
        shown = who | {"shortcuts": shortcuts_by_seat(view)}
        yield "shortcuts", Loose("roster/shortcuts.html", shown)
    if isinstance(view, GmView):
        yield DIALOGS, Loose("roster/dialog.html", {})
        if "roster" in scene.opened:
            shown = who | {"roster": view.roster, "encounters": view.encounters}
            yield "roster", Loose("roster/roster.html", shown)


PAGES = Feature(regions=_regions, gm_scripts=("roster.js",), styles=("roster/roster.css",))
