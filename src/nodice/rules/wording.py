"""Events in words. Each game registers the wording of its own events."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import singledispatch

from nodice.cards import Card, Cards, french
from nodice.rules.base import GM, Event
from nodice.text import listed


@dataclass(frozen=True, slots=True)
class Names:
    """What the people and the cards at one table are called."""

    seats: Mapping[str, str]
    suits: french.SuitNames = "french"

    def seat(self, seat: str) -> str:
        return "The GM" if seat == GM else self.seats[seat]

    def card(self, card: Card) -> str:
        return f"the {french.name(card, self.suits)}"

    def cards(self, cards: Cards) -> str:
        return listed([self.card(card) for card in cards])


@dataclass(frozen=True, slots=True)
class Words:
    """A line for the log. A result also has a `headline`, which the pages show large."""

    text: str
    headline: str | None = None


@singledispatch
def describe(event: Event, names: Names) -> Words:
    raise NotImplementedError(f"The event {event.type} has no wording.")
