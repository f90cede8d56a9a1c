"""The start page."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import ClassVar, Literal, Protocol, TypeAlias

from markupsafe import Markup

from nodice.cards import Cards
from nodice.messages import Text, _
from nodice.rules.checks.registry import SYSTEMS
from nodice.rules.frozen import frozen
from nodice.rules.games.registry import GAMES
from nodice.rules.model.creatures import Switches
from nodice.rules.model.initiative import Settings as InitiativeSettings
from nodice.table import GM, summary_of
from nodice.table.switches import FIGHTS, INITIATIVE
from nodice.web.campaign.settings_form import SettingsForm, settings_form
from nodice.web.checks.pages import SYSTEM_PAGES, Pitch
from nodice.web.environment import render
from nodice.web.parts import Part
from nodice.web.printed import SHEETS, Handout


@frozen
class _Fan(Part):
    """With no cards, it is a d20."""

    template: ClassVar[str] = "campaign/fan.html"
    cards: Cards = ()


_WITH_DICE: dict[str, Pitch] = {
    "dnd5e": Pitch(
        title=_("Keep the d20"),
        text=_("No cards: roll as ever, and No Dice keeps the order, hit points and conditions."),
        method="d20",
        fan=_Fan(),
    ),
    "gurps": Pitch(
        title=_("Ranked-draw initiative"),
        text=_(
            "Keep your dice, and draw cards for who goes first."
            " The faster you are the more you draw, and your best card counts."
        ),
        method="ranked-draw",
        fan=_Fan(("5C", "9D", "AS")),
    ),
    "savage-worlds": Pitch(
        title=_("Action cards"),
        text=_("A new card for everyone each round, with jokers, Edges and Hold. The dice stay."),
        method="savage",
        fan=_Fan(("8H", "JOKER1", "QS")),
    ),
}
_FOR_ANY_GAME = Pitch(
    title=_("Cards for initiative"),
    text=_("Keep your game and its dice. Each round, a card for everyone says who goes first."),
    method="savage",
    fan=_Fan(("8H", "KD", "QS")),
)


class Heading(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def summary(self) -> str: ...
    @property
    def played_at(self) -> int: ...


StartNeeds: TypeAlias = Literal["nothing", "key", "host"]
"""What a visitor lacks, to start a table."""


@frozen
class OwnTable:
    id: str
    name: str
    role: Text
    rules: Text
    played_at: int


@frozen
class StartPage(Part):
    template: ClassVar[str] = "campaign/start.html"
    tables: tuple[OwnTable, ...]
    needs: StartNeeds
    host: Markup

    @property
    def games(self) -> dict[str, Text]:
        known = {name: game.title for name, game in GAMES.items() if game.known}
        return known | {name: _("Anything else") for name in GAMES if name not in known}

    @property
    def pitches(self) -> list[tuple[str, str, Pitch]]:
        """Each with the game that it is offered for, and its system of checks, if it has one."""
        systems = [
            (SYSTEMS[name].usual_game, name, each.pitch) for name, each in SYSTEM_PAGES.items()
        ]
        return [*systems, *[(game, "", _WITH_DICE.get(game, _FOR_ANY_GAME)) for game in GAMES]]

    @property
    def sheets(self) -> dict[str, Handout]:
        return SHEETS

    @property
    def sections(self) -> list[SettingsForm]:
        initiative = asdict(InitiativeSettings()) | {"method": _WITH_DICE["dnd5e"].method}
        return [
            *(
                settings_form("checks", each.title, each.switches, asdict(each.settings()))
                for each in SYSTEMS.values()
                if each.switches
            ),
            settings_form("initiative", _("Initiative"), INITIATIVE, initiative),
            settings_form("switches", _("Fights"), FIGHTS, asdict(Switches())),
        ]


def start_page(
    tables: Sequence[tuple[Heading, str]], *, needs: StartNeeds, host: Markup | None = None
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
    page = StartPage(tables=own, needs=needs, host=host or Markup())
    return render(page.template, **page.variables())
