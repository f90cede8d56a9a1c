"""The exact odds of a suit check from fresh piles, and what each picture is worth."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import factorial, perm
from statistics import mean
from typing import Literal

from nodice.cards import Card, Cards, french
from nodice.cards.french import Suit
from nodice.cards.piles import without
from nodice.odds.flip import Flip, Side, chances
from nodice.rules.suit_checks.abilities import BOOSTS, RESCUES
from nodice.rules.suit_checks.result import gm_strength
from nodice.rules.suit_checks.state import (
    PEEK_SIZE,
    PROFICIENCY,
    SUIT_CARDS,
    Difficulty,
    Settings,
)
from nodice.table import wire


@dataclass(frozen=True, slots=True)
class CheckOdds:
    """The three add up to 1: `success` leaves out the Aces, which succeed with a catch."""

    success: Fraction
    success_with_catch: Fraction
    failure: Fraction


@dataclass(frozen=True, slots=True)
class Worth:
    """The chance to win one flip, Aces included, without the picture's ability and with it."""

    picture: Card
    unspent: Fraction
    spent: Fraction

    @property
    def gain(self) -> Fraction:
        return self.spent - self.unspent


@dataclass(frozen=True, slots=True)
class Question:
    proficient: bool = False
    difficulty: Difficulty = 0
    gm_deck: Literal[36, 52] = 36

    @classmethod
    def read(cls, **fields: object) -> "Question":
        return wire.read(cls, wire.cleaned(fields))

    def flip(self, suit: Suit, held: Cards = ()) -> Flip:
        skill = PROFICIENCY[suit] if self.proficient else "other"
        gm = Side((Settings(gm_deck=self.gm_deck).gm_cards,))
        return Flip(suit, skill, self.difficulty, Side((without(SUIT_CARDS[suit], held),)), gm)


def check_odds(*, proficient: bool = False, difficulty: int = 0, gm_deck: int = 36) -> CheckOdds:
    """A tie is repeated with the cards that are left. Abilities and straights play no part."""
    return settled(Question.read(proficient=proficient, difficulty=difficulty, gm_deck=gm_deck))


@cache
def settled(question: Question) -> CheckOdds:
    flip = question.flip("S")
    # GM cards of one strength all do the same, so one of them stands for the others.
    stand_ins = {gm_strength(card, flip.suit): card for card in flip.gm.heaps[0]}
    gm_cards = Counter(stand_ins[gm_strength(card, flip.suit)] for card in flip.gm.heaps[0])
    outcome = cache(flip.outcome)

    # An Ace never ties, so neither pile can run out.
    @cache
    def after(own: Cards, gone: frozenset[Card]) -> Counter[str]:
        """How many of the orders that the piles can still have end each way."""
        ends: Counter[str] = Counter()
        left = gm_cards - Counter(gone)
        for card in own:
            for gm_card, copies in left.items():
                if (result := outcome(card, gm_card)) == "tie":
                    for end, ways in after(without(own, (card,)), gone | {gm_card}).items():
                        ends[end] += copies * ways
                else:
                    ends[result] += copies * _orders(len(own) - 1, left.total() - 1)
        return ends

    ends = after(flip.player.heaps[0], frozenset())
    shares = (ends["success"], ends["success_with_catch"], ends["failure"])
    return CheckOdds(*(Fraction(ways, ends.total()) for ways in shares))


def _orders(own: int, gm_cards: int) -> int:
    """The ways to turn all of the player's cards against the GM's."""
    return factorial(own) * perm(gm_cards, own)


@cache
def worths(question: Question) -> tuple[Worth, ...]:
    """A Jack helps its holder, whose pile lacks it. The others help a player with a full pile."""
    found = []
    for suit in french.SUITS:
        for picture in (rank + suit for rank in french.PICTURES):
            flip = question.flip(suit, (picture,) if picture[0] == "J" else ())
            found.append(Worth(picture, chances(flip).success, _won_with(picture, flip)))
    return tuple(found)


def _won_with(picture: Card, flip: Flip) -> Fraction:
    if picture in RESCUES:
        return chances(flip, flip.boosted(picture)).success
    if picture in BOOSTS:
        return chances(flip.boosted(picture)).success
    # A Diamond puts the best of three on top. The King discards all three if the rest are better.
    pile = flip.player.heaps[0]
    wins = {card: chances(replace(flip, player=Side(((card,),)))).success for card in pile}
    choices = []
    for seen in combinations(pile, PEEK_SIZE):
        rest = [mean(wins[card] for card in without(pile, seen))] if picture == "KD" else []
        choices.append(max([wins[card] for card in seen] + rest))
    return mean(choices)
