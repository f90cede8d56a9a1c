"""How one suit check ends, starting from newly shuffled piles, and what each picture is worth."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import factorial, perm, prod
from statistics import mean
from typing import Literal

from nodice.cards import Card, Cards, french
from nodice.cards.french import Suit
from nodice.cards.piles import without
from nodice.odds.suit_checks.flip import Flip, Side, chances
from nodice.rules.checks.suit_checks.abilities import BOOSTS, RESCUES
from nodice.rules.checks.suit_checks.result import Outcome
from nodice.rules.checks.suit_checks.state import (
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
    """Ties are flipped again, without a reshuffle. Abilities and straights play no part."""
    return settled(Question.read(proficient=proficient, difficulty=difficulty, gm_deck=gm_deck))


@cache
def settled(question: Question) -> CheckOdds:
    """Count the orders of the two piles by how they end, for each set of ties that comes first."""
    flip = question.flip("S")
    (own,), (gm_cards,) = flip.player.heaps, flip.gm.heaps
    outcomes = {card: {gm: flip.outcome(card, gm) for gm in gm_cards} for card in own}
    totals = {card: Counter(outcomes[card].values()) for card in own}
    # The GM's cards that tie with the same card are equally strong, so one stands for them all.
    ties = {card: gm for card in own for gm in gm_cards if outcomes[card][gm] == "tie"}
    ends: Counter[Outcome] = Counter()
    # An Ace never ties, so neither pile can run out.
    for count in range(len(ties) + 1):
        unturned = len(own) - count - 1
        rest = factorial(unturned) * perm(len(gm_cards) - count - 1, unturned)
        for tied in combinations(ties, count):
            ways = factorial(count) * prod(totals[card]["tie"] for card in tied) * rest
            for card in without(own, tied):
                for outcome, total in totals[card].items():
                    ends[outcome] += ways * total
                for gone in tied:
                    ends[outcomes[card][ties[gone]]] -= ways
    shares = (ends["success"], ends["success_with_catch"], ends["failure"])
    return CheckOdds(*(Fraction(ways, sum(shares)) for ways in shares))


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
