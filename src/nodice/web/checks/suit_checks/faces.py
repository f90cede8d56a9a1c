"""The cards of suit checks, in the French pattern or the Swiss."""

from nodice.cards import Card, french
from nodice.cards.french import SuitNames
from nodice.cards.names import card_name, rank_name
from nodice.web import card_art

_SWISS_SYMBOLS = {"S": "shields", "C": "acorns", "D": "bells", "H": "flowers"}


def suit_symbol(suit: str, pattern: SuitNames) -> str:
    return suit if pattern == "french" else _SWISS_SYMBOLS[suit]


def short_rank(card: Card, pattern: SuitNames) -> str:
    """As in a card's corner: `10`, `Q`."""
    rank = french.rank(card)
    swiss_picture = pattern == "swiss" and rank in french.PICTURES
    return str(rank_name(rank, pattern))[0] if swiss_picture else str(card_art.rank_index(rank))


@card_art.per_language
def face(card: Card, pattern: SuitNames) -> card_art.Face:
    """With its value large."""
    rank, value = french.rank(card), str(french.VALUE[card])
    name = str(card_name(card, pattern)) + ("" if rank == value else f", {value}")
    if pattern == "french":
        return card_art.Face(name, card_art.french_drawing(card, value))
    symbol, index = suit_symbol(french.suit(card), pattern), short_rank(card, pattern)
    return card_art.Face(
        name, card_art.drawing(symbol, index, symbol, value, card_art.EMBLEMS.get(rank, ""))
    )
