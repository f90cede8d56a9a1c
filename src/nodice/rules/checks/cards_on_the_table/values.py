"""What a card rolls, which of two counts, and how the roll comes out."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from nodice.cards import Card, Cards, french
from nodice.rules.checks.cards_on_the_table.settings import Settings

Kind: TypeAlias = Literal["check", "save", "attack", "death_save", "initiative"]
Mode: TypeAlias = Literal["normal", "advantage", "disadvantage"]
Outcome: TypeAlias = Literal[
    "critical_success", "success", "success_at_cost", "tie", "failure", "critical_failure"
]

CARDS_NEEDED: dict[Mode, int] = {"normal": 1, "advantage": 2, "disadvantage": 2}
DEATH_SAVE_TARGET = 10

NATURAL: dict[Card, int] = {
    card: (1 if card[0] == "A" else french.VALUE[card]) + (0 if french.is_red(card) else 10)
    for card in french.PACK
    if french.rank(card) not in french.PICTURES
}
"""The roll of each number card. Face cards and jokers are not in it."""


@dataclass(frozen=True, slots=True)
class Face:
    """What a face card or joker does, whatever the modifier and the target."""

    outcome: Outcome
    precedence: int
    initiative_tier: int
    experience: int = 0
    treasure: int = 0


KING = Face("success_at_cost", 24, 1)
_FACES = {
    "K": KING,
    "Q": Face("failure", 23, -1, treasure=1),
    "J": Face("failure", 22, -2, experience=1),
    "JOKER": Face("critical_failure", 21, -3, experience=1, treasure=1),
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


def outcome(natural: int, total: int, kind: Kind, target: int | None) -> Outcome | None:
    """How a number card comes out."""
    if kind in ("attack", "death_save"):
        if natural == 20:
            return "critical_success"
        if natural == 1:
            return "failure" if kind == "attack" else "critical_failure"
    if target is None:
        return None
    return "success" if total >= target else "failure"


def target_for(kind: Kind, target: int | None) -> int | None:
    if kind == "death_save":
        return DEATH_SAVE_TARGET
    return None if kind == "initiative" else target


def contest_outcome(total: int, against: int) -> Outcome:
    return "tie" if total == against else "success" if total > against else "failure"
