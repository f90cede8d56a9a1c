"""The exact chances of one flip of a suit check.

Each side turns its cards one at a time, and only the card that counts so far matters: no card
turned before it was better, so every better card is still in the pile, and as likely as any other.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import TypeAlias

from nodice.cards import Card, Cards
from nodice.cards.french import VALUE, Suit
from nodice.rules.checks.suit_checks.abilities import BOOSTS
from nodice.rules.checks.suit_checks.result import (
    Outcome,
    bonuses,
    gm_strength,
    is_straight,
    outcome,
)
from nodice.rules.checks.suit_checks.state import Skill, Straights

Ways: TypeAlias = Counter[Card]
"""In how many equally likely ways each card comes to count."""


@dataclass(frozen=True, slots=True)
class Chances:
    """`success` includes the player's Ace."""

    success: Fraction
    tie: Fraction
    failure: Fraction


@dataclass(frozen=True, slots=True)
class Side:
    """`heaps` are used up one after another, each in an unknown order.

    `counting` is the card that counts among those already on the table, and `turns` is how many
    more are to come.
    """

    heaps: tuple[Cards, ...]
    turns: int = 1
    counting: Card = ""

    def ways(self, merit: Callable[[Card], int]) -> Ways:
        return self.turn(Counter([self.counting]), slice(self.turns), merit)

    def turn(self, ways: Ways, turns: slice, merit: Callable[[Card], int]) -> Ways:
        coming = [(heap, left) for heap in self.heaps for left in range(len(heap), 0, -1)]
        for heap, left in coming[turns]:
            merits = {card: merit(card) for card in heap}
            after: Ways = Counter()
            for counting, count in ways.items():
                bar = merit(counting) if counting else None
                better = [card for card in heap if bar is None or merits[card] > bar]
                for card in better:
                    after[card] += count
                after[counting] += count * (left - len(better))
            ways = +after
        return ways


@dataclass(frozen=True, slots=True)
class Flip:
    """All that bears on a flip. `tops` are the top cards of the other players' discard piles."""

    suit: Suit | None
    skill: Skill
    difficulty: int
    player: Side
    gm: Side
    spent: Cards = ()
    tops: Cards = ()
    straights: Straights = "off"

    def boosted(self, picture: Card) -> "Flip":
        boost = BOOSTS[picture]
        return replace(
            self,
            player=replace(self.player, turns=self.player.turns + boost.player_cards),
            gm=replace(self.gm, turns=self.gm.turns + boost.gm_cards),
            spent=(*self.spent, picture),
        )

    def outcome(self, player_card: Card, gm_card: Card) -> Outcome:
        straight = is_straight((*self.tops, player_card, gm_card), self.straights)
        added = bonuses(self.suit, self.skill, self.spent, gm_card)
        total = VALUE[player_card] + sum([bonus.amount for bonus in added])
        return outcome(player_card, straight, total, VALUE[gm_card] + self.difficulty)

    def gm_merit(self, card: Card) -> int:
        return -gm_strength(card, self.suit)


@lru_cache(maxsize=1024)
def chances(flip: Flip, rescued: Flip | None = None) -> Chances:
    """`rescued` is the same flip with a King, which is spent only if the flip is not won."""
    players, gms = flip.player.ways(VALUE.__getitem__), flip.gm.ways(flip.gm_merit)
    then = rescued or flip
    more_player = slice(flip.player.turns, then.player.turns)
    more_gm = slice(flip.gm.turns, then.gm.turns)
    next_players = {
        card: then.player.turn(Counter([card]), more_player, VALUE.__getitem__) for card in players
    }
    next_gms = {card: then.gm.turn(Counter([card]), more_gm, flip.gm_merit) for card in gms}
    first_outcome = cache(flip.outcome)
    last_outcome = cache(rescued.outcome) if rescued else first_outcome

    tally: Counter[Outcome] = Counter()
    for player_card, player_ways in players.items():
        for gm_card, gm_ways in gms.items():
            ways, mine, theirs = player_ways * gm_ways, next_players[player_card], next_gms[gm_card]
            if first_outcome(player_card, gm_card) not in ("tie", "failure"):
                tally["success"] += ways * mine.total() * theirs.total()
                continue
            for last_player_card, my_ways in mine.items():
                for last_gm_card, their_ways in theirs.items():
                    result = last_outcome(last_player_card, last_gm_card)
                    tally[result] += ways * my_ways * their_ways
    tie, failure = Fraction(tally["tie"], tally.total()), Fraction(tally["failure"], tally.total())
    return Chances(1 - tie - failure, tie, failure)
