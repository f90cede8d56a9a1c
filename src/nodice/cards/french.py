"""The French pack."""

from typing import Annotated, Literal, TypeAlias

from annotated_types import Predicate

from nodice.cards import Card, Cards

Suit: TypeAlias = Literal["S", "C", "D", "H"]
SuitNames: TypeAlias = Literal["french", "swiss"]

SUITS: tuple[Suit, ...] = ("S", "C", "D", "H")
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
PICTURES = ("J", "Q", "K")
JOKERS: Cards = ("JOKER1", "JOKER2")
PACK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)

VALUE: dict[Card, int] = {card: RANKS.index(card[:-1]) + 2 for card in PACK}
"""From 2 to 14: the Ace is high."""

PackCard: TypeAlias = Annotated[Card, Predicate(VALUE.__contains__)]
PackCardOrJoker: TypeAlias = Annotated[Card, Predicate((PACK + JOKERS).__contains__)]


def rank(card: Card) -> str:
    return "JOKER" if card in JOKERS else card[:-1]


def suit(card: Card) -> str:
    return "" if card in JOKERS else card[-1]


def is_red(card: Card) -> bool:
    return suit(card) in ("D", "H")
