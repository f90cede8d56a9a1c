"""The start page."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import ClassVar, Protocol

from markupsafe import Markup

from nodice.messages import Text, _
from nodice.rules.checks.registry import SYSTEMS
from nodice.rules.model.creatures import Switches
from nodice.rules.model.initiative import Settings as InitiativeSettings
from nodice.table import GM, summary_of
from nodice.table.switches import FIGHTS, GAME, INITIATIVE
from nodice.web.campaign.settings_form import Settings, settings_form
from nodice.web.checks.pages import Pitch
from nodice.web.checks.registry import SYSTEM_PAGES
from nodice.web.environment import render
from nodice.web.fight.pages import PITCH
from nodice.web.parts import Part

_METHODS = {"dnd5e": "d20", "gurps": "ranked-draw", "savage-worlds": "savage"}


class Heading(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def summary(self) -> str: ...
    @property
    def played_at(self) -> int: ...


@dataclass(frozen=True, slots=True)
class OwnTable:
    id: str
    name: str
    role: Text
    rules: Text
    played_at: int


@dataclass(frozen=True, slots=True)
class StartPage(Part):
    """`pitches` are by the name of their system, which is empty for initiative alone."""

    template: ClassVar[str] = "campaign/start.html"
    tables: tuple[OwnTable, ...]
    host_key: bool
    host: Markup

    @property
    def pitches(self) -> dict[str, Pitch]:
        return {name: pages.pitch for name, pages in SYSTEM_PAGES.items()} | {"": PITCH}

    @property
    def methods(self) -> dict[str, str]:
        """By game, the initiative that choosing it suggests."""
        return _METHODS

    @property
    def sections(self) -> list[Settings]:
        games = {None: _("As fits the cards"), **(GAME.choices or {})}
        first = next(iter(self.pitches.values()))
        initiative = asdict(InitiativeSettings()) | {"method": first.method}
        return [
            settings_form("table", _("Game"), [replace(GAME, choices=games)], {"game": None}),
            *(
                settings_form("checks", each.title, each.switches, asdict(each.settings()))
                for each in SYSTEMS.values()
                if each.switches
            ),
            settings_form("initiative", _("Initiative"), INITIATIVE, initiative),
            settings_form("switches", _("Fights"), FIGHTS, asdict(Switches())),
        ]


def start_page(
    tables: Sequence[tuple[Heading, str]], *, host_key: bool, host: Markup | None = None
) -> str:
    """`tables` are those where the browser has a seat, each with it. `host` is the host's part."""
    own = tuple(
        OwnTable(
            id=table.id,
            name=table.name,
            role=_("GM") if seat == GM else _("Player"),
            rules=summary_of(table.summary),
            played_at=table.played_at,
        )
        for table, seat in tables
    )
    page = StartPage(tables=own, host_key=host_key, host=host or Markup())
    return render(page.template, **page.variables())
