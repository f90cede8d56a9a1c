"""What cards are called, in the French pattern and in the Swiss."""

from nodice.cards import Card, french
from nodice.cards.french import SuitNames
from nodice.messages import Message, Text, _, pgettext

_SUITS: dict[SuitNames, dict[str, Message]] = {
    "french": {"S": _("Spades"), "C": _("Clubs"), "D": _("Diamonds"), "H": _("Hearts")},
    "swiss": {"S": _("Shields"), "C": _("Acorns"), "D": _("Bells"), "H": _("Flowers")},
}
_RANKS: dict[SuitNames, dict[str, Message]] = {
    "french": {"J": _("Jack"), "Q": _("Queen"), "K": _("King"), "A": _("Ace")},
    "swiss": {"J": _("Under"), "Q": _("Ober"), "K": _("König"), "A": _("Ace")},
}


def suit_name(suit: str, pattern: SuitNames = "french") -> Message:
    return _SUITS[pattern][suit]


def rank_name(rank: str, pattern: SuitNames = "french") -> Text:
    return _RANKS[pattern].get(rank, rank)


def card_name(card: Card, pattern: SuitNames = "french") -> Message:
    """`10 of Hearts`, `Under of Shields`, `Joker`."""
    if card in french.JOKERS:
        return _("Joker")
    rank, suit = rank_name(french.rank(card), pattern), suit_name(french.suit(card), pattern)
    return _("{rank} of {suit}", rank=rank, suit=suit)


def the_card(card: Card, pattern: SuitNames = "french") -> Message:
    """As the object of a verb: "plays the Jack of Hearts". Its article may depend on the rank."""
    if card in french.JOKERS:
        return pgettext("object", "the Joker")
    suit = suit_name(french.suit(card), pattern)
    match pattern, french.rank(card):
        case "french", "J":
            return pgettext("object", "the Jack of {suit}", suit=suit)
        case "french", "Q":
            return pgettext("object", "the Queen of {suit}", suit=suit)
        case "french", "K":
            return pgettext("object", "the King of {suit}", suit=suit)
        case "swiss", "J":
            return pgettext("object", "the Under of {suit}", suit=suit)
        case "swiss", "Q":
            return pgettext("object", "the Ober of {suit}", suit=suit)
        case "swiss", "K":
            return pgettext("object", "the König of {suit}", suit=suit)
    if french.rank(card) == "A":
        return pgettext("object", "the Ace of {suit}", suit=suit)
    return pgettext("object", "the {number} of {suit}", number=french.rank(card), suit=suit)
