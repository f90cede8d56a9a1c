"""Events in words. Each part of the rules keeps a book of its own events."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar, get_type_hints

from nodice.cards import Card, Cards
from nodice.cards.french import SuitNames
from nodice.cards.names import card_name, the_card
from nodice.messages import Message, Text, _, listed
from nodice.rules.base import GM, Event
from nodice.rules.frozen import frozen

E = TypeVar("E", bound=Event)


@frozen
class Names:
    """What the people and the cards were called when something happened."""

    seats: Mapping[str, str]
    suits: SuitNames = "french"

    def seat(self, seat: str) -> Text:
        """The GM's name is fit to begin a sentence. Elsewhere, give the GM a sentence apart."""
        return _("The GM") if seat == GM else self.seats[seat]

    def card(self, card: Card) -> Message:
        """As the object of a verb: `the 4 of Spades`."""
        return the_card(card, self.suits)

    def cards(self, cards: Cards) -> Message:
        return listed([self.card(card) for card in cards])

    def bare_card(self, card: Card) -> Message:
        """With no article: `4 of Spades`."""
        return card_name(card, self.suits)


@frozen
class Words:
    """A line for the log. A result also has a `headline`, which the pages show large."""

    text: Text
    headline: Text | None = None


class EventBook:
    """The kinds of event that can happen, each with its wording. It may take in other books."""

    def __init__(self, *others: "EventBook") -> None:
        self.wordings: dict[type[Event], Callable[[Any, Names], Words]] = {
            kind: wording for other in others for kind, wording in other.wordings.items()
        }

    def worded(self, wording: Callable[[E, Names], Words]) -> Callable[[E, Names], Words]:
        """Declare the kind of event that is the function's first argument."""
        self.wordings[next(iter(get_type_hints(wording).values()))] = wording
        return wording
