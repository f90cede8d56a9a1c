"""A ranked draw before it is dealt, and who is likely to win it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from math import exp, fsum, lgamma
from typing import TypeAlias

from nodice.cards.french import JOKERS
from nodice.rules.initiative.methods import hand_size
from nodice.rules.model.initiative import Pack

Standing: TypeAlias = tuple[float, int]
"""Basic Speed and DX. Of two with equal cards, the greater acts first."""


@dataclass(frozen=True, slots=True)
class Deal:
    """The hands are lined up as their holders win ties, so the first best card in line wins.

    Equals are lined up as they were given. Their lot is fair, so they share their chances evenly.
    """

    hands: tuple[int, ...]
    equals: tuple[tuple[int, ...], ...]
    """Who holds the hands, in the same order: indices into the standings, equals together."""
    levels: tuple[int, ...]
    """How many cards of each rank the packs hold, best first."""
    packs: int
    has_jokers: bool

    @classmethod
    def of(cls, standings: Sequence[Standing], pack: Pack, packs: int = 1) -> "Deal":
        """As at the table, more packs are added when the hands need them."""
        line = sorted(range(len(standings)), key=standings.__getitem__, reverse=True)
        speeds = {speed for speed, _ in standings}
        hands = tuple([hand_size(standings[index][0], speeds) for index in line])
        equals = tuple([tuple(same) for _, same in groupby(line, key=standings.__getitem__)])
        packs = max(packs, -(-sum(hands) // len(pack.cards)))
        sizes = Counter(pack.level[card] for card in pack.cards)
        levels = tuple([sizes[level] * packs for level in sorted(sizes, reverse=True)])
        return cls(hands, equals, levels, packs, any(card in JOKERS for card in pack.cards))

    @property
    def cards(self) -> int:
        return sum(self.levels)

    def ranks(self) -> Iterator[tuple[int, int]]:
        """For each rank, how many cards are above it and how many are of it."""
        return zip(accumulate(self.levels, initial=0), self.levels, strict=False)

    def holders(self) -> Iterator[tuple[tuple[int, ...], slice]]:
        """Each set of equals, and where in the line they stand."""
        start = 0
        for same in self.equals:
            yield same, slice(start, start + len(same))
            start += len(same)


def first_place(deal: Deal) -> dict[int, float]:
    """Each combatant's chance to go first, in floating point so that any fight is quick."""
    cards, starts = deal.cards, list(accumulate(deal.hands, initial=0))
    wins = [0.0] * len(deal.hands)
    for above, equal in deal.ranks():
        if cards - above < starts[-1]:
            break
        none_above = _all_miss(above, starts[-1], cards)
        none_before = [_all_miss(equal, start, cards - above) for start in starts]
        for place in range(len(wins)):
            wins[place] += none_above * (none_before[place] - none_before[place + 1])
    return {
        index: fsum(wins[places]) / len(same) for same, places in deal.holders() for index in same
    }


def _all_miss(marked: int, drawn: int, cards: int) -> float:
    """The chance that none of the `marked` is among `drawn` of the `cards`."""
    if marked + drawn > cards:
        return 0.0
    left = lgamma(cards - drawn + 1) - lgamma(cards - drawn - marked + 1)
    return exp(left - (lgamma(cards + 1) - lgamma(cards - marked + 1)))
