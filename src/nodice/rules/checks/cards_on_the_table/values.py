"""What a card rolls, and which of two counts."""

from typing import Literal, TypeAlias

from nodice.cards import Card, Cards, french
from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.frozen import frozen
from nodice.rules.model.effects import Mode
from nodice.rules.model.rolls import Outcome

Kind: TypeAlias = Literal["check", "save", "attack", "death_save", "initiative"]

GAME = "dnd5e"
"""The game whose d20 the cards stand in for, and which judges them."""
CARDS_NEEDED: dict[Mode, int] = {"normal": 1, "advantage": 2, "disadvantage": 2}

NATURAL: dict[Card, int] = {
    card: (1 if card[0] == "A" else french.VALUE[card]) + (0 if french.is_red(card) else 10)
    for card in french.PACK
    if french.rank(card) not in french.PICTURES
}
"""The roll of each number card. Face cards and jokers are not in it."""


@frozen
class Face:
    """What a face card or joker does, whatever the modifier and the target."""

    outcome: Outcome
    precedence: int
    initiative_tier: int
    experience: int = 0
    treasure: int = 0


KING = Face(outcome="success_at_cost", precedence=24, initiative_tier=1)
_FACES = {
    "K": KING,
    "Q": Face(outcome="failure", precedence=23, initiative_tier=-1, treasure=1),
    "J": Face(outcome="failure", precedence=22, initiative_tier=-2, experience=1),
    "JOKER": Face(
        outcome="critical_failure", precedence=21, initiative_tier=-3, experience=1, treasure=1
    ),
}


def face(card: Card, settings: Settings) -> Face:
    """A card whose reward is switched off is a King in every way."""
    printed = _FACES[french.rank(card)]
    if (printed.treasure and not settings.treasure) or (
        printed.experience and not settings.experience
    ):
        return KING
    return printed


def precedence(card: Card, settings: Settings) -> int:
    return NATURAL.get(card) or face(card, settings).precedence


def counting(cards: Cards, mode: Mode, settings: Settings) -> Card:
    """The card that counts: of two equal cards, the first."""
    if len(cards) == 1:
        return cards[0]
    choose = min if mode == "disadvantage" else max
    return choose(cards, key=lambda card: precedence(card, settings))
