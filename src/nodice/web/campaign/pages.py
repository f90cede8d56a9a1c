"""The rules of a table, its sessions and its past, as the pages know them."""

from typing import ClassVar

from nodice.messages import Text, _
from nodice.rules.checks.registry import system_of
from nodice.rules.frozen import frozen
from nodice.web.campaign import rules
from nodice.web.controls import Opener
from nodice.web.parts import Fixed, Part
from nodice.web.printed import SHEETS, sheets_of
from nodice.web.scene import LOG_TOOLS, MENU, Feature, Regions, Scene, dialog, steady


@frozen
class Downloads(Part):
    template: ClassVar[str] = "campaign/downloads.html"
    table_id: str
    gm: bool
    sheets: tuple[tuple[str, Text], ...]


@frozen
class Session(Part):
    """`tools` are those that the GM can bring out or put away, each with whether it is out."""

    template: ClassVar[str] = "campaign/session.html"
    number: int
    has_own_ending: bool
    tools: tuple[tuple[str, bool], ...]


@frozen
class JournalFrame(Part):
    template: ClassVar[str] = "campaign/journal.html"
    gm: bool


_HISTORY, _JOURNAL = _("History"), _("Journal")
_OPENERS = {
    "journal": Opener(_JOURNAL, "journal", "quiet"),
    "history": Opener(_HISTORY, "history", "quiet"),
}


@steady
def _regions(scene: Scene) -> Regions:
    yield from rules.regions(scene)
    if scene.gm and MENU in scene.opened:
        yield "session", _session(scene)
    if scene.watching or scene.practice:
        return
    yield LOG_TOOLS, _OPENERS
    # Not folded: the script fills them as soon as they are opened.
    yield dialog("history", _HISTORY, folded=False)
    yield dialog("journal", _JOURNAL, folded=False)
    yield "history", Fixed("campaign/history.html")
    yield "journal", JournalFrame(gm=scene.gm)
    if MENU in scene.opened:
        sheets = tuple([(name, SHEETS[name].title) for name in sheets_of(scene.view)])
        yield MENU, Downloads(table_id=scene.table_id, gm=scene.gm, sheets=sheets)


def _session(scene: Scene) -> Session:
    view = scene.view
    tools = ["fight", "dice"] if "use" in scene.offers else []
    if tools and ("end_combat" in scene.offers or "remove_foes" in scene.offers):
        tools.remove("fight")  # it stays out for as long as it lasts or has foes
    return Session(
        number=view.campaign.session,
        has_own_ending=bool(view.checks and system_of(view.checks).by_the_hours),
        tools=tuple((tool, tool in view.uses) for tool in tools),
    )


PAGES = Feature(
    regions=_regions,
    scripts=("campaign/history.js",),
    gm_scripts=("campaign/rules.js", "campaign/unfinished.js"),
    styles=("campaign/campaign.css", "campaign/settings.css"),
)
