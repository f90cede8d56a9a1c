"""The method of initiative, and the deck of the ranked draw."""

from functools import lru_cache
from typing import Annotated, Literal, TypeAlias

from annotated_types import Len

from nodice.cards import Card, Cards, french, tarot
from nodice.limits import Id
from nodice.rules.frozen import frozen

MethodName: TypeAlias = Literal["ranked-draw", "static", "savage", "d20"]
BY_SPEED: tuple[MethodName, ...] = ("ranked-draw", "static")
"""The methods that need a Basic Speed."""
WITH_A_PACK: tuple[MethodName, ...] = ("ranked-draw", "savage")

DeckName: TypeAlias = Literal["standard", "jokers", "tarot"]
CustomDeck: TypeAlias = Annotated[
    tuple[Id | Annotated[tuple[Id, ...], Len(1, 16)], ...], Len(2, 200)
]
"""Cards from best to worst. Cards in an inner list rank the same."""


@frozen
class Settings:
    method: MethodName = "ranked-draw"
    deck: DeckName | CustomDeck = "standard"
    fate_point: bool = False
    top_trump: Literal[20, 21] = 21
    real_pack: bool = False

    @property
    def names_cards(self) -> bool:
        """The group draws from a real pack, and each names the card that counts."""
        return self.real_pack and self.method in WITH_A_PACK


@frozen
class Pack:
    """One whole deck. A card of a higher `level` acts first; a joker has the highest."""

    cards: Cards
    level: dict[Card, int]


@lru_cache(maxsize=64)
def pack(deck: DeckName | CustomDeck, top_trump: int = 21) -> Pack:
    ranks = _ranks(deck, top_trump)
    # Going from worst to best, a card that is listed twice ranks where it is first listed.
    level = {card: level for level, cards in enumerate(reversed(ranks)) for card in cards}
    level |= {joker: len(ranks) for joker in french.JOKERS if joker in level}
    return Pack(tuple(card for cards in ranks for card in cards), level)


def _ranks(deck: DeckName | CustomDeck, top_trump: int) -> list[Cards]:
    """The cards from best to worst, equals together."""
    if not isinstance(deck, str):
        return [(entry,) if isinstance(entry, str) else entry for entry in deck]
    if deck == "tarot":
        suits = map(tarot.suit_cards, tarot.BLACK_SUITS + tarot.RED_SUITS)
        trumps = [(trump,) for trump in tarot.TRUMPS[: top_trump + 1]]
        return [*zip(*suits, strict=True), *trumps][::-1]
    ranks = [tuple(rank + suit for suit in french.SUITS) for rank in reversed(french.RANKS)]
    return [french.JOKERS, *ranks] if deck == "jokers" else ranks


def own_ranks(deck: DeckName | CustomDeck, between: str) -> list[str]:
    """Those of a GM's own deck, best first, with `between` joining the cards of one rank."""
    ranks = () if isinstance(deck, str) else deck
    return [rank if isinstance(rank, str) else between.join(rank) for rank in ranks]
