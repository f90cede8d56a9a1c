"""What can happen in suit checks, besides a result."""

from typing import ClassVar, Literal, TypeAlias

from nodice.cards import Card, Cards
from nodice.rules.base import Event
from nodice.rules.checks.suit_checks.result import Result
from nodice.rules.checks.suit_checks.state import Skill
from nodice.rules.frozen import frozen

Place: TypeAlias = Literal["draw", "discard", "held"]


@frozen
class CheckCalled(Event):
    """The GM has called a check."""

    type: ClassVar[str] = "check_called"
    routine = True
    changes_scene = True
    player: str
    skill: Skill
    difficulty: int
    then: tuple[str, ...] = ()


@frozen
class CheckCancelled(Event):
    """The open check was ended without a result."""

    type: ClassVar[str] = "check_cancelled"
    routine = True
    changes_scene = True


@frozen
class GroupChecked(Event):
    """The last of several players who were called together has had their check."""

    type: ClassVar[str] = "group_checked"
    passed: int
    failed: int


@frozen
class StakesNoted(Event):
    """The GM has said what the check is about."""

    type: ClassVar[str] = "stakes_noted"
    player: str
    stakes: str


@frozen
class CatchNoted(Event):
    """The GM has said what an Ace cost."""

    type: ClassVar[str] = "catch_noted"
    journal = True
    player: str
    skill: Skill
    catch: str


@frozen
class Paused(Event):
    """The flip is not won so far, and someone holds a King that could change that."""

    type: ClassVar[str] = "check_paused"
    routine = True
    so_far: Result


@frozen
class Spent(Event):
    """A player has spent a picture card."""

    type: ClassVar[str] = "spent"
    seat: str
    card: Card
    target: str


@frozen
class Arranged(Event):
    """The cards that a Diamond showed were put back. Those that were kept stay secret."""

    type: ClassVar[str] = "arranged"
    routine = True
    seat: str
    target: str
    discarded: Cards


@frozen
class CardMoved(Event):
    """The GM moved a card by hand."""

    type: ClassVar[str] = "card_moved"
    changes_scene = True
    seat: str
    card: Card
    to: Place


@frozen
class UnseenShuffled(Event):
    """Each draw pile was shuffled."""

    type: ClassVar[str] = "unseen_shuffled"
