"""What cards are called, in the French pattern, in the Swiss and in the Tarot."""

from nodice.cards import Card, french, tarot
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
TAROT_SUITS = {"Swords": _("Swords"), "Staves": _("Staves"), "Cups": _("Cups"), "Coins": _("Coins")}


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


def the_drawn_card(card: Card) -> Text:
    """`the_card` for any deck of initiative. A card of the GM's own deck is its own name."""
    if card in french.VALUE or card in french.JOKERS:
        return the_card(card)
    if card == tarot.FOOL:
        return pgettext("object", "the Fool")
    if card in tarot.TRUMPS:
        return pgettext("object", "trump {number}", number=tarot.TRUMPS.index(card))
    rank, _of, name = card.partition(" of ")
    if name not in TAROT_SUITS or card not in tarot.suit_cards(name):
        return card
    suit = TAROT_SUITS[name]
    courts = {
        "Valet": pgettext("object", "the Valet of {suit}", suit=suit),
        "Cavalier": pgettext("object", "the Cavalier of {suit}", suit=suit),
        "Queen": pgettext("object", "the Queen of {suit}", suit=suit),
        "King": pgettext("object", "the King of {suit}", suit=suit),
    }
    return courts.get(rank) or pgettext("object", "the {number} of {suit}", number=rank, suit=suit)
