"""A game of Cards on the Table, secrets and all."""

from typing import Annotated, ClassVar, TypeAlias

from annotated_types import Interval, MaxLen

from nodice.cards import Card, Cards
from nodice.cards.french import PackCardOrJoker
from nodice.limits import Id, Label, Modifier, Name, Note, Tally
from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.frozen import frozen
from nodice.rules.model.effects import Mode
from nodice.rules.model.rolls import Kind

MAX_TREASURES = 200
MAX_KINGS = 20
MAX_EARNINGS = 40

Level: TypeAlias = Annotated[int, Interval(ge=1)]
Treasures: TypeAlias = Annotated[tuple[Name, ...], MaxLen(MAX_TREASURES)]


@frozen
class Piles:
    """Of a real pack only the cards that are scored, resting or committed are known."""

    table: tuple[Card | None, ...]
    deck: Cards
    discard: Cards = ()
    hand: Cards = ()
    scored: Cards = ()
    resting: Cards = ()
    committed: Cards = ()
    """The GM's side of a contest, face down."""
    set_aside: Cards = ()
    """Played in secret, when the table would have taken them straight back."""


@frozen
class Session:
    """What the cards have earned in the session being played. No correction changes it."""

    number: Level = 1
    experience: Tally = 0
    levels: Tally = 0
    treasure: Tally = 0
    given: Annotated[tuple[Label, ...], MaxLen(MAX_TREASURES)] = ()
    """What was handed over. It is empty where the GM did not say."""


@frozen
class King:
    """The roll that a complication is owed for. It keeps the name, as its player may leave."""

    seat: Id
    name: Label
    kind: Kind
    label: Label


@frozen
class Earning:
    """A Jack, Queen or joker, with the roll that it was played for and what it earned."""

    card: PackCardOrJoker
    name: Label
    kind: Kind
    label: Label
    experience: Tally
    treasure: Tally


@frozen
class Rewards:
    """`treasure` and `complications` count those that the GM still owes."""

    experience: Tally = 0
    level: Level = 1
    treasure: Tally = 0
    complications: Tally = 0
    session: Session = Session()
    treasure_list: Treasures = ()
    kings: Annotated[tuple[King, ...], MaxLen(MAX_KINGS)] = ()
    """Behind the latest of the complications that are owed, oldest first."""
    handed_over: Tally = 0
    settled: Tally = 0
    earned: Annotated[tuple[Earning, ...], MaxLen(MAX_EARNINGS)] = ()
    """The cards behind the tally of this session, oldest first."""
    from_sheets: Tally = 0
    """By how many levels the players' sheets have raised the party's."""
    level_set: bool = False
    """The GM has corrected the level, so it follows the sheets no more."""


@frozen
class Opposition:
    """How the GM's committed cards are to be read, once the `call` of that number is answered."""

    call: Tally
    mode: Mode
    modifier: Modifier
    bonus_dice: Note = ""
    secret: bool = False
    label: Label = ""
    combatant: Id | None = None


@frozen(slots=False)
class State:
    replaces_d20: ClassVar[bool] = True
    settings: Settings
    piles: Piles
    rewards: Rewards = Rewards()
    opposition: Opposition | None = None
