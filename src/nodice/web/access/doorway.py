"""The pages on the way to a table."""

from typing import ClassVar, Literal

from nodice.messages import Text
from nodice.rules.frozen import frozen
from nodice.table import TableView
from nodice.text import folded
from nodice.web.checks.pages import SYSTEM_PAGES
from nodice.web.parts import Part


@frozen
class MessagePage(Part):
    """The host is offered the GM's seat at `hosted_table`."""

    template: ClassVar[str] = "access/message.html"
    title: Text
    text: Text
    hosted_table: str | None = None
    has_start: bool = True


@frozen
class WelcomePage(Part):
    template: ClassVar[str] = "access/welcome.html"


@frozen
class Player:
    seat: str
    name: str


@frozen
class Waiting:
    request_id: str
    name: str
    number: int


@frozen
class JoinPage(Part):
    """One `step` of the way in. `name` and `suit` are as entered so far.

    join: a name for a new seat. taken: is that you, or a namesake? return: pick your old seat.
    declined: the same, after a no. While a request is `waiting`, that is shown instead.
    """

    template: ClassVar[str] = "access/join.html"
    table_id: str
    invite: str
    title: str
    summary: Text
    players: tuple[Player, ...]
    suits: tuple[tuple[str, Text], ...]
    step: Literal["join", "taken", "return", "declined"]
    name: str
    suit: str
    waiting: Waiting | None

    @property
    def namesakes(self) -> tuple[Player, ...]:
        name = folded(self.name) if self.step == "taken" else None
        return tuple(player for player in self.players if folded(player.name) == name)


def suit_choices(view: TableView) -> tuple[tuple[str, Text], ...]:
    return tuple(
        (suit, SYSTEM_PAGES[view.checks.system].suit_label(view.checks, suit))
        for suit in view.free_suits
    )


@frozen
class SwapQuestion(Part):
    """A link to one seat was opened in a browser that has another. The GM's has no name."""

    template: ClassVar[str] = "access/swap.html"
    offered: str | None
    held: str


@frozen
class HostedTable:
    id: str
    name: str
    played_at: int
    as_player: bool


@frozen
class HostPanel(Part):
    """For the start page. `tables` are those at which this browser is not the GM."""

    template: ClassVar[str] = "access/host.html"
    tables: tuple[HostedTable, ...]
