"""What the cards of any deck of initiative are called in a sentence."""

from nodice.cards import Card, french, tarot
from nodice.cards.names import the_card
from nodice.messages import Text, _, pgettext

_SUITS = {"Swords": _("Swords"), "Staves": _("Staves"), "Cups": _("Cups"), "Coins": _("Coins")}


def the_drawn_card(card: Card) -> Text:
    """As the object of a verb. A card of the GM's own deck is its own name."""
    if card in french.VALUE or card in french.JOKERS:
        return the_card(card)
    if card == tarot.FOOL:
        return pgettext("object", "the Fool")
    if card in tarot.TRUMPS:
        return pgettext("object", "trump {number}", number=tarot.TRUMPS.index(card))
    rank, _of, name = card.partition(" of ")
    if name not in _SUITS or card not in tarot.suit_cards(name):
        return card
    suit = _SUITS[name]
    courts = {
        "Valet": pgettext("object", "the Valet of {suit}", suit=suit),
        "Cavalier": pgettext("object", "the Cavalier of {suit}", suit=suit),
        "Queen": pgettext("object", "the Queen of {suit}", suit=suit),
        "King": pgettext("object", "the King of {suit}", suit=suit),
    }
    return courts.get(rank) or pgettext("object", "the {number} of {suit}", number=rank, suit=suit)
