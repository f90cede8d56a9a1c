"""The pages on the way to a table."""

from typing import ClassVar, Literal

from nodice.messages import Text
from nodice.rules.frozen import frozen
from nodice.table import Seat, TableView
from nodice.text import folded
from nodice.web.checks.pages import SYSTEM_PAGES
from nodice.web.parts import Fixed, Part

WELCOME = Fixed("access/welcome.html")


@frozen
class MessagePage(Part):
    """The host is offered the GM's seat at `hosted_table`."""

    template: ClassVar[str] = "access/message.html"
    title: Text
    text: Text
    hosted_table: str | None = None
    has_start: bool = True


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
    view: TableView
    """A spectator's."""
    step: Literal["join", "taken", "return", "declined"]
    name: str
    suit: str
    waiting: Waiting | None

    @property
    def suits(self) -> tuple[tuple[str, Text], ...]:
        checks, free = self.view.checks, self.view.free_suits
        return tuple((suit, SYSTEM_PAGES[checks.system].suit_label(checks, suit)) for suit in free)

    @property
    def namesakes(self) -> list[Seat]:
        name = folded(self.name) if self.step == "taken" else None
        return [seat for seat in self.view.seats if folded(seat.name) == name]


@frozen
class SwapQuestion(Part):
    """A link to one seat was opened in a browser that has another. The GM's has no name."""

    template: ClassVar[str] = "access/swap.html"
    offered: str | None
    held: str
