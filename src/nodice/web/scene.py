"""What a feature of a table's page is given, and what it gives back.

A page is made of regions: `<div data-region="name"></div>`, in the frame or in any part. A feature
fills a region by yielding its name with a part, or with several parts by key. All that is yielded
for one name is shown there in order, and each part is drawn and sent only when it has changed.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, ParamSpec, TypeAlias, TypeVar

from nodice.messages import Text
from nodice.rules.base import GM, SPECTATOR, Event, Offer
from nodice.table import Logged, TableView
from nodice.web.parts import Part

# The regions of the frame.
PROMPT = "prompt"
"""In the header: what is wanted of this seat now."""
OWN = "own"
"""In the header, after a player's name, and so always in view: how their character is."""
FOLLOW_UP = "follow-up"
"""On the stage, beside the result: a button or two for what follows from it."""
PLAY = "play"
"""The felt, under the stage."""
FIGHT = "fight"
"""The panel beside the felt."""
SIDE = "side"
"""Panels above the log."""
LOG_TOOLS = "log-tools"
"""Buttons in the log's heading."""
MENU = "menu"
"""Sections of the menu, under the seats. It is folded."""
DIALOGS = "dialogs"

Filling: TypeAlias = tuple[str, Part | Mapping[str, Part]]
Regions: TypeAlias = Iterator[Filling]
Memory: TypeAlias = dict[object, dict[str, tuple[object, Any]]]
"""By function and by seat, the latest arguments and their result."""

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Scene:
    """All that one page may show. `log` is its seat's latest events, the newest last."""

    table_id: str
    view: TableView
    log: Sequence[Logged]
    opened: Mapping[str, str] = field(default_factory=dict)
    """The `data-folded` regions that are in sight, each with what its opener was `data-about`."""
    connected: frozenset[str] = frozenset()
    """The seats that have the table open."""
    memory: Memory = field(default_factory=dict)
    tellings: Sequence[Logged] = ()
    """For the GM's cover: `log`, with the others' shorter tellings of its events among them."""

    @property
    def seat(self) -> str:
        return self.view.seat

    @property
    def gm(self) -> bool:
        return self.view.seat == GM

    @property
    def watching(self) -> bool:
        return self.view.seat == SPECTATOR

    @cached_property
    def names(self) -> dict[str, str]:
        return {seat.id: seat.name for seat in self.view.seats}

    @cached_property
    def offers(self) -> dict[str, Offer]:
        return {offer.type: offer for offer in self.view.offers}

    @cached_property
    def on_stage(self) -> tuple[Logged, ...]:
        """The events of the latest action that had a result or made the last one old news."""
        return self.kept(_on_stage, self.log)

    @cached_property
    def covered(self) -> "Scene":
        """With only as much of the action on the stage as the others have heard."""
        versions = {each.version for each in self.on_stage}
        heard = [each for each in self.tellings if not each.secret]
        return replace(self, log=[each for each in heard if each.version in versions], memory={})

    def kept(self, work: Callable[P, T], *given: P.args, **named: P.kwargs) -> T:
        """`work(…)`, unless a page of this table has just asked for it with equal arguments.

        `work` is a plain function, and depends on nothing but them.
        """
        asked, latest = (given, named), self.memory.setdefault(work, {})
        own = latest.pop(self.seat, None)
        others = reversed(latest.values())
        done = own if own and own[0] == asked else next((e for e in others if e[0] == asked), None)
        latest[self.seat] = done = done or (asked, work(*given, **named))
        result: T = done[1]
        return result


def _on_stage(log: Sequence[Logged]) -> tuple[Logged, ...]:
    for latest in reversed(log):
        if latest.event.changes_scene or latest.words.headline:
            return tuple([each for each in log if each.version == latest.version])
    return ()


@dataclass(frozen=True, slots=True)
class Result:
    """What the stage shows. `tone` is an outcome, which colours it, or another class."""

    body: Part
    tone: str = ""
    secret: bool = False
    """The result of a secret event is secret without this."""


def _nothing(scene: Scene) -> None:
    return None


@dataclass(frozen=True, kw_only=True)
class Feature:
    """One subject on a table's page. Scripts and styles are paths under `static/`."""

    regions: Callable[[Scene], Regions]
    results: Mapping[type[Event], Callable[[Scene, Any], Result]] = field(default_factory=dict)
    """Given the last event `on_stage` that has an entry. Else a headline is shown plainly."""
    pending: Callable[[Scene], Result | None] = _nothing
    """What the table is waiting on. It stays on the stage whatever else happens."""
    idle: Callable[[Scene], Result | None] = _nothing
    """For the stage when there is no result."""
    scripts: tuple[str, ...] = ()
    gm_scripts: tuple[str, ...] = ()
    styles: tuple[str, ...] = ()

    def scripts_for(self, *, gm: bool) -> tuple[str, ...]:
        return self.scripts + self.gm_scripts if gm else self.scripts


@dataclass(frozen=True, slots=True)
class Dialog(Part):
    template: ClassVar[str] = "table/dialog.html"
    name: str
    title: Text
    folded: bool
    secret: bool


def dialog(name: str, title: Text, *, folded: bool = True, secret: bool = False) -> Filling:
    """A dialog around the region `name`, which `ui.opener(words, name)` opens."""
    return DIALOGS, {name: Dialog(name, title, folded, secret)}
