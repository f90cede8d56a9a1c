"""A game of Cards on the Table, secrets and all."""

from dataclasses import dataclass
from typing import Annotated, TypeAlias

from annotated_types import Interval, MaxLen

from nodice.cards import Card, Cards
from nodice.limits import Id, Label, Modifier, Name, Tally
from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.checks.cards_on_the_table.values import Kind, Mode

MAX_TREASURES = 200

Level: TypeAlias = Annotated[int, Interval(ge=1)]
Treasures: TypeAlias = Annotated[tuple[Name, ...], MaxLen(MAX_TREASURES)]


@dataclass(frozen=True, slots=True)
class Piles:
    table: tuple[Card | None, ...]
    deck: Cards
    discard: Cards = ()
    hand: Cards = ()
    scored: Cards = ()
    resting: Cards = ()
    committed: Cards = ()
    """The GM's side of a contest, face down."""


@dataclass(frozen=True, slots=True)
class Session:
    """The tally of the session being played."""

    number: Level = 1
    experience: Tally = 0
    levels: Tally = 0
    treasure: Tally = 0
    given: Treasures = ()


@dataclass(frozen=True, slots=True)
class Rewards:
    """`treasure` and `complications` count those that the GM still owes."""

    experience: Tally = 0
    level: Level = 1
    treasure: Tally = 0
    complications: Tally = 0
    session: Session = Session()
    treasure_list: Treasures = ()


@dataclass(frozen=True, slots=True)
class Opposition:
    """How the GM's committed cards are to be read."""

    mode: Mode
    modifier: Modifier


@dataclass(frozen=True, slots=True)
class Call:
    """A roll that the GM is waiting for."""

    player: Id
    kind: Kind = "check"
    label: Label = ""
    mode: Mode = "normal"
    target: Modifier | None = None
    hide_target: bool = False
    opposition: Opposition | None = None


@dataclass(frozen=True, slots=True)
class DeathSaves:
    player: Id
    successes: Annotated[int, Interval(ge=0, le=2)] = 0
    failures: Annotated[int, Interval(ge=0, le=2)] = 0


@dataclass(frozen=True, slots=True)
class State:
    settings: Settings
    piles: Piles
    rewards: Rewards = Rewards()
    calls: tuple[Call, ...] = ()
    death_saves: tuple[DeathSaves, ...] = ()

    def call_on(self, player: str) -> Call | None:
        for call in self.calls:
            if call.player == player:
                return call
        return None
