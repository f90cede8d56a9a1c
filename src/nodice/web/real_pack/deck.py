"""The whole deck, small enough for a phone. Each card keeps its place, so that it is soon found."""

from itertools import chain
from typing import ClassVar, NamedTuple

from nodice.cards import Card, Cards, french, tarot
from nodice.messages import Text
from nodice.rules.frozen import frozen
from nodice.table import TableView
from nodice.web.card_art import corner, ranked
from nodice.web.parts import Part

_ROW = 7
_ACE_FIRST = ("A", *french.RANKS[:-1])
_JOKER_BESIDE = {"S": french.JOKERS[:1], "H": french.JOKERS[1:]}
_SUITS: list[Cards] = [
    *((*(rank + suit for rank in _ACE_FIRST), *_JOKER_BESIDE.get(suit, ())) for suit in "SCHD"),
    *map(tarot.suit_cards, tarot.BLACK_SUITS + tarot.RED_SUITS),
    tarot.TRUMPS,
]


class Tile(NamedTuple):
    card: Card
    name: Text
    ink: str
    rank: Text
    symbol: str


@frozen
class Deck(Part):
    """Those of the `cards` that are `out` cannot be picked. Each `says` what it is worth."""

    template: ClassVar[str] = "real-pack/deck.html"
    cards: Cards
    out: Cards = ()
    says: tuple[tuple[Card, Text], ...] = ()
    pictures: Cards = ()
    secret: bool = False

    @property
    def rows(self) -> list[list[Tile]]:
        suits = [[card for card in suit if card in self.cards] for suit in _SUITS]
        if set(self.cards) - set(chain(*suits)):  # a deck of the GM's own, in its own order
            suits = [list(self.cards)]
        return [
            [Tile(card, ranked(card).name, *corner(card)) for card in suit[start : start + _ROW]]
            for suit in suits
            for start in range(0, len(suit), _ROW)
        ]

    @property
    def meanings(self) -> dict[Card, Text]:
        return dict(self.says)


def rolls_from_a_real_pack(view: TableView) -> bool:
    """Whether a roll's cards are those of a real pack, which nobody can pick for its owner."""
    return bool(view.checks and getattr(view.checks.settings, "real_pack", False))
