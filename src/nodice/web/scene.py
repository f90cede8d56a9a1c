"""What a feature of a table's page is given, and what it gives back.

A page is made of regions: `<div data-region="name"></div>`, in the frame or in any part. A feature
fills a region by yielding its name with a part, or with several parts by key. All that is yielded
for one name is shown there in order, and each part is drawn and sent only when it has changed.

A function that fills regions is a filler. It runs for each page after each action, unless it is
marked `steady`. Costly work goes through `scene.once`, with what it needs as arguments.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, TypeAlias

from nodice.limits import PRACTICE_PREFIX
from nodice.messages import Text
from nodice.rules.base import GM, SPECTATOR, CardOffer, Event, Offer
from nodice.rules.frozen import frozen, replace
from nodice.rules.views.previews import Preview
from nodice.table import Logged, TableView
from nodice.table.questions import Questions
from nodice.table.views import GmView
from nodice.web import news
from nodice.web.centre.draft import BLANK, Draft
from nodice.web.memo import Memo
from nodice.web.parts import Part

# The regions of the frame.
PROMPT = "prompt"
"""In the header: what is wanted of this seat now."""
TURN = "turn"
"""In the header: whose turn it is, and who is next."""
OWN = "own"
"""In the header, after a player's name, and so always in view: how their character is."""
FOLLOW_UP = "follow-up"
"""On the stage, beside the result: a button or two for what follows from it."""
FIRST = "first"
"""On the felt, under the stage: what has to be settled before anything is played."""
PLAY = "play"
"""The felt, under the stage."""
DEALT = "dealt"
"""The rest of the felt."""
FIGHT = "fight"
"""The panel beside the felt."""
SIDE = "side"
"""Panels above the log."""
LOG_TOOLS = "log-tools"
"""Buttons in the log's heading."""
MENU = "menu"
"""Sections of the menu, under the seats. It is folded."""
DIALOGS = "dialogs"

Parts: TypeAlias = Mapping[str, Part]
Filling: TypeAlias = tuple[str, Part | Parts]
Regions: TypeAlias = Iterable[Filling]
Filler: TypeAlias = Callable[["Scene"], Regions]


class SteadyChecks(NamedTuple):
    """What is left of a view's `checks` without the cards."""

    system: str
    settings: Any
    calls: tuple[Any, ...]


@dataclass(slots=True, eq=False)
class Scene:
    """All that one page may show. `log` is its seat's latest events, the newest last."""

    table_id: str
    view: TableView
    log: Sequence[Logged]
    opened: Mapping[str, str] = field(default_factory=dict)
    """The `data-folded` regions that are in sight, each with what its opener was `data-about`."""
    connected: frozenset[str] = frozenset()
    """The seats that have the table open."""
    tellings: Sequence[Logged] = ()
    """For the GM's cover: `log` with the others' shorter tellings among it, if there are any."""
    questions: Questions | None = None
    """What else its seat may ask."""
    preview: Callable[[Mapping[str, Any]], Preview] | None = None
    draft: Draft = BLANK
    once: Memo = field(default_factory=Memo)

    seat: str = field(init=False)
    gm: bool = field(init=False)
    watching: bool = field(init=False)
    practice: bool = field(init=False)
    names: dict[str, str] = field(init=False)
    offers: dict[str, Offer] = field(init=False)
    on_stage: Sequence[Logged] = field(init=False)
    """The events of the latest action that had a result or news, or changed the scene."""
    _steady: "Scene | None" = field(init=False, default=None)

    def __post_init__(self) -> None:
        view = self.view
        self.seat, self.gm, self.watching = view.seat, view.seat == GM, view.seat == SPECTATOR
        self.practice = self.table_id.startswith(PRACTICE_PREFIX)
        self.names = {seat.id: seat.name for seat in view.seats}
        self.offers = {offer.type: offer for offer in view.offers}
        self.on_stage = self.once(_on_stage, self.log, view.cleared_at) if self.log else []

    @property
    def covered(self) -> "Scene":
        """With only as much of the action on the stage as the others have heard."""
        versions = {each.version for each in self.on_stage}
        heard = [each for each in self.tellings or self.log if not each.secret]
        log = [each for each in heard if each.version in versions]
        return Scene(self.table_id, self.view, log, self.opened)

    @property
    def steady(self) -> "Scene":
        """Without the cards, the log and the version. It is the same scene until more changes."""
        if not self._steady:
            rest = self.opened, self.connected, (), self.questions, None, self.draft, self.once
            self._steady = self.once(Scene, self.table_id, _without_cards(self.view), (), *rest)
        return self._steady


def _without_cards(view: TableView) -> TableView:
    if checks := view.checks:
        checks = SteadyChecks(checks.system, checks.settings, getattr(checks, "calls", ()))
    offers = tuple([each for each in view.offers if not isinstance(each, CardOffer)])
    view = replace(view, version=0, checks=checks, offers=offers)
    return replace(view, undoes=None, offers_as={}) if isinstance(view, GmView) else view


def by_region(fillings: Regions) -> dict[str, Parts]:
    """A later part takes the place of an earlier one with the same key."""
    found: dict[str, Parts] = {}
    for name, content in fillings:
        if parts := {content.template: content} if isinstance(content, Part) else content:
            found[name] = {**found[name], **parts} if name in found else parts
    return found


def steady(fill: Filler) -> Filler:
    """A filler that is given only `scene.steady`, and so need not run when a card is played."""

    def fillings(scene: Scene) -> Regions:
        return by_region(fill(scene)).items()

    return lambda scene: scene.once(fillings, scene.steady)


def _on_stage(log: Sequence[Logged], cleared_at: int) -> Sequence[Logged]:
    for latest in reversed(log):
        if latest.event.changes_scene or latest.words.headline or news.headline(latest.event):
            return [each for each in log if each.version == latest.version >= cleared_at]
    return []


@frozen
class Result:
    """What the stage shows. `tone` is an outcome, which colours it, or another class."""

    body: Part
    tone: str = ""
    secret: bool = False
    """The result of a secret event is secret without this."""


def _nothing(scene: Scene) -> None:
    return None


@frozen(kw_only=True, slots=False)
class Feature:
    """One subject on a table's page. Scripts and styles are paths under `static/`."""

    regions: Filler
    results: Mapping[type[Event], Callable[[Scene, Any], Result]] = field(default_factory=dict)
    """Given the last event `on_stage` that has an entry. Else a headline is shown plainly."""
    pending: Callable[[Scene], Result | None] = _nothing
    """What the table is waiting on. It stays on the stage whatever else happens."""
    idle: Callable[[Scene], Result | None] = _nothing
    """For the stage when there is no result."""
    scripts: tuple[str, ...] = ()
    gm_scripts: tuple[str, ...] = ()
    styles: tuple[str, ...] = ()
    in_practice: bool = True
    """Whether a practice table has it too."""

    def scripts_for(self, *, gm: bool) -> tuple[str, ...]:
        return self.scripts + self.gm_scripts if gm else self.scripts


@frozen
class Dialog(Part):
    template: ClassVar[str] = "table/dialog.html"
    name: str
    title: Text
    folded: bool
    secret: bool
    script: str


def dialog(
    name: str, title: Text, *, folded: bool = True, secret: bool = False, script: str = ""
) -> Filling:
    """A dialog around the region `name`, which `ui.opener(words, name)` opens."""
    return DIALOGS, {name: Dialog(name, title, folded, secret, script)}
