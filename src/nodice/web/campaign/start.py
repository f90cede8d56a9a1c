"""The start page."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, ClassVar, Literal, TypeAlias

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
from nodice.web.parts import Part
from nodice.web.printed import SHEETS, Handout

if TYPE_CHECKING:  # a worker that draws a page need not load the database's libraries
    from nodice.store import Heading


_WITH_DICE: dict[str, Pitch] = {
    "dnd5e": Pitch(
        title=_("Keep the d20"),
        text=_("No cards: roll as ever, and No Dice keeps the order, hit points and conditions."),
        method="d20",
    ),
    "gurps": Pitch(
        title=_("Ranked-draw initiative"),
        text=_(
            "Keep your dice, and draw cards for who goes first."
            " The faster you are the more you draw, and your best card counts."
        ),
        method="ranked-draw",
        fan=("5C", "9D", "AS"),
    ),
    "savage-worlds": Pitch(
        title=_("Action cards"),
        text=_("A new card for everyone each round, with jokers, Edges and Hold. The dice stay."),
        method="savage",
        fan=("8H", "JOKER1", "QS"),
    ),
}
_FOR_ANY_GAME = Pitch(
    title=_("Cards for initiative"),
    text=_("Keep your game and its dice. Each round, a card for everyone says who goes first."),
    method="savage",
    fan=("8H", "KD", "QS"),
)


StartNeeds: TypeAlias = Literal["nothing", "key", "host"]
"""What a visitor lacks, to start a table."""


@frozen
class HostPanel(Part):
    """The `tables` at which this browser is not the GM, each with whether it is a player there."""

    template: ClassVar[str] = "access/host.html"
    tables: tuple[tuple["Heading", bool], ...]


@frozen
class StartPage(Part):
    """`seats` are those that the browser holds, each after its table."""

    template: ClassVar[str] = "campaign/start.html"
    seats: Sequence[tuple["Heading", str]]
    needs: StartNeeds
    host: HostPanel | None = None

    @property
    def tables(self) -> list[tuple["Heading", Text, Text]]:
        """Each with the browser's role there, and its rules."""
        return [
            (table, _("GM") if seat == GM else _("Player"), summary_of(table.summary))
            for table, seat in self.seats
        ]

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
