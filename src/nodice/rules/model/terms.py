"""A roll on its way: why it is due, its terms, and how it came out. None of this is stored."""

from nodice.character import Shortcut
from nodice.rules.base import EVERYONE
from nodice.rules.frozen import frozen
from nodice.rules.model.damage import Blow
from nodice.rules.model.effects import Active, Factor, Mode, comes_to
from nodice.rules.model.member import Owed
from nodice.rules.model.rolls import SUCCESSES, Call, Kind, Outcome, Request, Secret, Threat
from nodice.rules.model.targets import Target

BARE = Shortcut("")
"""Stands in where a roll has no shortcut."""


@frozen
class Due:
    """A roll that a creature owes, for its own wounds and conditions or against a `blow`."""

    target: Target
    owed: Owed
    blow: Blow | None = None

    @property
    def hide_dc(self) -> bool:
        return self.owed.hide_dc or not (self.blow or self.target.seat)

    @property
    def audience(self) -> str:
        """That a foe rolls for its wounds would tell how deep they are."""
        return self.target.audience if self.owed.reason == "save" else self.target.trusted


@frozen(kw_only=True)
class Terms:
    """All that is settled about a roll before a card or a die is read."""

    request: Request
    seat: str
    game: str
    """The game that judges it: the table's, unless the sheet was made for another."""
    kind: Kind = "check"
    label: str = ""
    name: str | None = None
    """The creature's, where the roll does not go under the seat's name."""
    roller: Target | None = None
    victim: Target | None = None
    shortcut: Shortcut = BARE
    level: int | None = None
    modifier: int = 0
    """The sum of the sheet's, the request's, the call's and the effects'."""
    bonus_dice: str = ""
    mode: Mode = "normal"
    target: int | None = None
    armour: bool = False
    """The target is the victim's own number."""
    factors: tuple[Factor, ...] = ()
    effects: tuple[Active, ...] = ()
    """The roller's, without those left out and with the options taken."""
    audience: str = EVERYONE
    withheld: tuple[Secret, ...] = ()
    """What only the GM is told of it."""
    call: Call | None = None
    due: Due | None = None
    threat: Threat | None = None
    place: str | None = None
    """The combatant whose place in the order it decides."""

    @property
    def counted(self) -> list[Factor]:
        return [each for each in self.factors if each.counts]

    @property
    def fails(self) -> bool:
        """By itself, with no card and no die."""
        return comes_to("fails", self.counted)

    @property
    def secret(self) -> bool:
        return self.audience != EVERYONE


@frozen
class Verdict:
    """A value is None where it does not apply. `margin` is below 0 for a roll that falls short."""

    target: int | None = None
    outcome: Outcome | None = None
    margin: int | None = None
    raises: int | None = None

    @property
    def succeeded(self) -> bool:
        return self.outcome in SUCCESSES
