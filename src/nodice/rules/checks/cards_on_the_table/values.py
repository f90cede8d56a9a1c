"""What a card rolls, which of two counts, and how the roll comes out."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from nodice.cards import Card, Cards, french
from nodice.rules.checks.cards_on_the_table.settings import Settings

Kind: TypeAlias = Literal["check", "save", "attack", "death_save", "initiative"]
Mode: TypeAlias = Literal["normal", "advantage", "disadvantage"]
Owed: TypeAlias = Literal["save", "concentration"]
Outcome: TypeAlias = Literal[
    "critical_success", "success", "success_at_cost", "tie", "failure", "critical_failure"
]

SUCCESSES: tuple[Outcome, ...] = ("critical_success", "success", "success_at_cost")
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


def as_owed(reason: str) -> Owed | None:
    """Of the rolls that a creature can owe, the saves against a DC."""
    return "save" if reason == "save" else "concentration" if reason == "concentration" else None


def contest_outcome(total: int, against: int) -> Outcome:
    return "tie" if total == against else "success" if total > against else "failure"
