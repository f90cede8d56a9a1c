"""Drawing from a pile. A draw pile lists its next card first, a discard pile its top card last."""

from collections import Counter
from collections.abc import Iterable

from nodice.cards import Card, Cards
from nodice.cards.chance import Chance


def draw(count: int, pile: Cards, discard: Cards, chance: Chance) -> tuple[Cards, Cards, Cards]:
    """The next `count` cards, or as many as there are, and then the two piles as they are left.

    The discards are not touched for as long as the draw pile lasts.
    """
    if len(pile) < count and discard:
        pile, discard = pile + chance.shuffle(discard), ()
    return pile[:count], pile[count:], discard


def without(pile: Cards, cards: Cards) -> Cards:
    return tuple([card for card in pile if card not in cards])


def same_cards(found: Iterable[Card], expected: Iterable[Card]) -> bool:
    """Whether no card is lost or doubled."""
    return Counter(found) == Counter(expected)
