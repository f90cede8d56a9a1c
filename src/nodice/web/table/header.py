"""The bar that stays at the top of a table's page."""

from collections.abc import Sequence
from typing import ClassVar

from nodice.messages import Text, _
from nodice.rules.frozen import frozen
from nodice.rules.games.registry import GAMES
from nodice.table import Logged
from nodice.table.events import Undone
from nodice.table.views import GmView
from nodice.web.parts import Fixed, Part
from nodice.web.scene import PROMPT, Regions, Scene, steady
from nodice.web.table.log import named_by, undone_versions
from nodice.web.table.menu import SeatRow, seat_rows


@frozen
class Header(Part):
    template: ClassVar[str] = "table/header.html"
    name: str
    who: Text
    layout: str
    seeded: bool
    gm: bool
    game: Text


@frozen
class UndoButton(Part):
    """It `asks` first when the latest line of the log is one that no undo takes back."""

    template: ClassVar[str] = "table/undo.html"
    enabled: bool
    what: Text = ""
    secret: bool = False
    asks: bool = False

    @property
    def question(self) -> Text:
        """Also for the tooltip, which no cover can hide."""
        if self.what and not self.secret:
            return _("Take this back? {what}", what=self.what)
        return _("Take back the last action in the game? Seats and names stay as they are.")


def _undo(scene: Scene) -> Regions:
    view = scene.view
    assert isinstance(view, GmView)
    told = named_by([each for each in scene.log if each.version == view.undoes])
    yield (
        "undo",
        UndoButton(
            enabled="undo" in scene.offers,
            what=told[-1].words.text if told else "",
            secret=any(each.secret for each in told),
            asks=_passes_over(scene.log, view.undoes or 0),
        ),
    )


def _passes_over(log: Sequence[Logged], version: int) -> bool:
    undone = undone_versions(log)
    undos = {each.version for each in log if isinstance(each.event, Undone)}
    return bool({each.version for each in log if each.version > version} - undone - undos)


@frozen
class Present(Part):
    """For the GM: whose phone has the table open."""

    template: ClassVar[str] = "table/present.html"
    seats: tuple[SeatRow, ...]


def regions(scene: Scene) -> Regions:
    yield from _bar(scene)
    if scene.gm:
        yield from _undo(scene)


def layout(scene: Scene) -> str:
    """The classes of the whole page. With `:has()`, a browser would search it at every change."""
    view = scene.view
    fighting = "fighting" if "fight" in view.uses and view.initiative.order else ""
    return " ".join(filter(None, (view.checks and view.checks.system, fighting)))


@steady
def _bar(scene: Scene) -> Regions:
    view = scene.view
    game = GAMES[view.game]
    header = Header(
        name=view.name,
        who=_("GM") if scene.gm else scene.names.get(scene.seat) or _("Watching"),
        layout=layout(scene),
        seeded=view.seeded,
        gm=scene.gm,
        game=game.title if game.known else "",
    )
    yield "header", header
    if scene.gm and "present" in scene.opened:
        yield "present", Present(seat_rows(scene))
    if any(each.away for each in view.seats if each.id == scene.seat):
        yield PROMPT, Fixed("table/away.html")
